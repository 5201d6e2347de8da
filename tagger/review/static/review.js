// Turns keys and clicks into calls to the server.

import { byId, draw, drawStatus, matchingFeatures, wordsOf } from "./view.js";

const state = { setup: null, filters: {}, queue: [], position: 0, text: null, tag: 0, adding: null };
let pending = Promise.resolve();
let waiting = 0;
let movedOnAt = -Infinity;
const TIME_TO_SEE_MS = 700;

async function call(name, values = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(values) };
  const response = await fetch(`api/${name}`, request).catch(() => {
    throw new Error("the server has stopped; start `aave-tagger review` again");
  });
  const result = await response.json();
  if (!response.ok) throw new Error(result.error);
  return result;
}

// One action at a time, so that keys typed ahead reach the tags that they were meant for.
function act(action) {
  waiting += 1;
  document.body.ariaBusy = "true";
  pending = pending.then(async () => {
    try {
      byId("message").textContent = "";
      await action();
      if (waiting === 1) drawStatus(await call("status"), state.setup);
    } catch (error) {
      byId("message").textContent = `Not done: ${error.message}.`;
    }
    if (state.setup) draw(state);
    waiting -= 1;
    document.body.ariaBusy = String(waiting > 0);
  });
}

function isWanted(tag) {
  const { feature, low, high } = state.filters;
  return ["", tag.feature].includes(feature) && tag.score >= low && tag.score <= high;
}

const firstOpen = () => state.text.tags.findIndex((tag) => !tag.verdict && isWanted(tag));

function show(text) {
  state.text = text;
  state.tag = Math.max(0, firstOpen());
}

async function goTo(position) {
  const target = Math.max(0, Math.min(position, state.queue.length));
  if (target < state.queue.length) show(await call("text", { index: state.queue[target] }));
  else state.text = null;
  state.position = target;
}

async function applyFilters() {
  const values = Object.fromEntries(new FormData(byId("filters")));
  state.filters = { ...values, low: Number(values.low || 0), high: Number(values.high || 1) };
  state.queue = (await call("queue", state.filters)).texts;
  state.adding = null;
  await goTo(0);
}

async function decide(verdict) {
  const tag = state.text?.tags[state.tag];
  if (!tag) return;
  const { feature, start, end } = tag;
  state.text = await call("decide", { index: state.text.index, feature, start, end, verdict });
  if (firstOpen() >= 0) state.tag = firstOpen();
  // Where whole texts are read, the reader must still say that nothing is missed.
  else if (!state.setup.is_sample && state.filters.showing !== "all") {
    await goTo(state.position + 1);
    movedOnAt = performance.now();
  }
}

async function finish(pressedAt) {
  if (!state.text) return;
  if (pressedAt < movedOnAt + TIME_TO_SEE_MS) throw new Error("this is already the next text; ↑ goes back");
  await call("finish", { index: state.text.index });
  await goTo(state.position + 1);
}

async function undo() {
  const text = await call("undo");
  if (!state.queue.includes(text.index)) state.queue.splice(state.position, 0, text.index);
  state.position = state.queue.indexOf(text.index);
  show(text);
}

function startAdding(word = 0) {
  if (!state.text || !wordsOf(state.text).length) return;
  state.adding = { word, feature: 0 };
  byId("search").value = "";
}

async function add() {
  const feature = matchingFeatures(state)[state.adding.feature]?.name;
  if (!feature) throw new Error("no feature has that name");
  const { start, end } = wordsOf(state.text)[state.adding.word];
  state.text = await call("decide", { index: state.text.index, feature, start, end, verdict: "accept" });
  state.tag = state.text.tags.findIndex((tag) => tag.feature === feature && tag.start === start);
  state.adding = null;
}

const stepped = (value, step, count) => (count ? (value + step + count) % count : 0);
const moveTag = (step) => (state.tag = stepped(state.tag, step, state.text?.tags.length));
const moveWord = (step) => (state.adding.word = stepped(state.adding.word, step, wordsOf(state.text).length));
const moveChoice = (step) => (state.adding.feature = stepped(state.adding.feature, step, matchingFeatures(state).length));

function type(change) {
  byId("search").value = change(byId("search").value);
  state.adding.feature = 0;
}

const KEYS = {
  a: () => decide("accept"),
  r: () => decide("reject"),
  u: () => decide("unsure"),
  m: () => startAdding(),
  z: undo,
  Enter: finish,
  ArrowLeft: () => moveTag(-1),
  ArrowRight: () => moveTag(1),
  ArrowUp: () => goTo(state.position - 1),
  ArrowDown: () => goTo(state.position + 1),
};
const ADDING_KEYS = {
  Enter: add,
  Escape: () => (state.adding = null),
  Backspace: () => type((typed) => typed.slice(0, -1)),
  ArrowLeft: () => moveWord(-1),
  ArrowRight: () => moveWord(1),
  ArrowUp: () => moveChoice(-1),
  ArrowDown: () => moveChoice(1),
};

// The mode is looked up when the key's turn comes, not when it is pressed.
function press(key, pressedAt) {
  if (!state.adding) return KEYS[key]?.(pressedAt);
  return key.length === 1 ? type((typed) => typed + key) : ADDING_KEYS[key]?.();
}

document.addEventListener("keydown", (event) => {
  const isForControl = event.target.closest("#filters") || (event.target.closest("button") && [" ", "Enter"].includes(event.key));
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key.length > 1 && !(key in KEYS || key in ADDING_KEYS)) return;
  event.preventDefault();
  // A key held down must not decide a run of tags unseen.
  if (!event.repeat || key.startsWith("Arrow") || key === "Backspace") act(() => press(key, event.timeStamp));
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const { word, tag, choice } = event.target.dataset;
  if (button) {
    if (event.detail) button.blur();
    act(() => (state.adding && button.dataset.key.length === 1 ? null : press(button.dataset.key, event.timeStamp)));
  } else if (tag) act(() => Object.assign(state, { tag: Number(tag), adding: null }));
  else if (word) act(() => startAdding(Number(word)));
  else if (choice) act(() => state.adding && Object.assign(state.adding, { feature: Number(choice) }) && add());
});

byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("filters").addEventListener("change", (event) => {
  event.target.blur();
  act(applyFilters);
});

act(async () => {
  state.setup = await call("setup");
  const { feature, showing, order } = byId("filters").elements;
  for (const { title, name } of state.setup.features) feature.append(new Option(title, name));
  for (const name of state.setup.speakers) byId("speakers").append(new Option(name));
  if (!state.setup.against) showing.querySelector("[value=disagreements]").remove();
  if (state.setup.is_sample) order.value = "file";
  await applyFilters();
});
