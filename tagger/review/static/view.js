// Draws the state. Texts only ever become text nodes, so none is read as markup.

export const byId = (id) => document.getElementById(id);

const VERDICTS = { accept: "accepted", reject: "rejected", unsure: "unsure" };

function element(tag, text, ...classes) {
  const node = document.createElement(tag);
  node.textContent = text;
  node.classList.add(...classes.filter(Boolean));
  return node;
}

const overlaps = (tag, word) => tag.start < word.end && word.start < tag.end;

export const wordsOf = (text) => text.runs.filter((run) => "start" in run);

export function matchingFeatures(state) {
  const typed = byId("search").value.trim().toLowerCase();
  const exact = (feature) => feature.code === typed || feature.name === typed;
  const found = state.setup.features.filter(
    (feature) => exact(feature) || `${feature.name} ${feature.title}`.toLowerCase().includes(typed),
  );
  return found.sort((a, b) => exact(b) - exact(a));
}

export function draw(state) {
  const { text, adding } = state;
  byId("card").hidden = !text;
  byId("end").hidden = Boolean(text);
  byId("end").textContent = state.queue.length
    ? "That was the last text. Go back with ↑, or change the filters."
    : "No text is left under these filters.";
  byId("adding").hidden = !adding;
  if (text) drawText(state);
  const chosen = adding ? matchingFeatures(state)[adding.feature]?.name : text?.tags[state.tag]?.feature;
  drawDefinition(state.setup.features.find((feature) => feature.name === chosen));
}

function drawText(state) {
  const { text, adding } = state;
  const seconds = Number(text.time);
  const time = text.time === null ? "" : `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  byId("position").textContent = `${(state.position + 1).toLocaleString("en")} of ${state.queue.length.toLocaleString("en")}`;
  byId("place").textContent = [text.speaker, text.place, time].filter(Boolean).join(" · ");
  byId("read").textContent = text.is_read ? "✓ read in full" : "";
  for (const side of ["before", "after"]) {
    byId(side).textContent = [text[side]?.speaker, text[side]?.text].filter(Boolean).join(": ");
  }
  const current = adding ? wordsOf(text)[adding.word] : text.tags[state.tag];
  const words = document.createDocumentFragment();
  let number = 0;
  for (const run of text.runs) {
    words.append("start" in run ? drawWord(run, number++, text.tags, current) : run.text);
  }
  byId("text").replaceChildren(words);
  byId("text").querySelector(".current")?.scrollIntoView({ block: "nearest" });
  byId("tags").replaceChildren(...text.tags.map((tag, index) => drawTag(tag, index, state)));
  byId("choices").replaceChildren(
    ...(adding ? matchingFeatures(state) : []).map((feature, index) => {
      const item = element("li", feature.title, index === adding.feature && "current");
      item.dataset.choice = index;
      return item;
    }),
  );
}

function drawWord(word, number, tags, current) {
  const verdicts = tags.filter((tag) => overlaps(tag, word)).map((tag) => tag.verdict ?? "open");
  const shown = ["open", "accept", "unsure", "reject"].find((verdict) => verdicts.includes(verdict));
  const node = element("span", word.text, "word", shown, current && overlaps(current, word) && "current");
  node.dataset.word = number;
  return node;
}

function drawTag(tag, index, state) {
  const parts = [
    `${wordsOf(state.text).find((word) => overlaps(tag, word))?.text ?? ""}: ${tag.feature}`,
    tag.score === null ? "added" : tag.score.toFixed(2),
    VERDICTS[tag.verdict],
    tag.theirs && `other reviewer: ${VERDICTS[tag.theirs]}`,
  ];
  const isCurrent = !state.adding && index === state.tag;
  const item = element("li", parts.filter(Boolean).join(" · "), tag.verdict ?? "open", isCurrent && "current");
  item.dataset.tag = index;
  return item;
}

function drawDefinition(feature) {
  if (!feature) {
    byId("definition").replaceChildren(element("p", "A tag's definition appears here."));
    return;
  }
  const parts = [element("h2", feature.title)];
  if (feature.definition) {
    parts.push(element("p", feature.definition), element("p", `Anchor: ${feature.anchor}`));
    for (const [title, sentences] of [["Counts", feature.examples], ["Does not count", feature.near_misses]]) {
      const list = element("ul", "");
      list.append(...sentences.slice(0, 3).map((sentence) => element("li", sentence)));
      parts.push(element("h3", title), list);
    }
  }
  byId("definition").replaceChildren(...parts);
}

export function drawStatus(status, setup) {
  const share = (part, whole) => `${part.toLocaleString("en")} of ${whole.toLocaleString("en")}`;
  byId("progress").textContent =
    `${share(status.tags_decided, status.tags)} tags decided; ` +
    `${share(status.texts_read, status.texts)} texts read in full. Saved in ${setup.output}.`;
  const { agreement } = status;
  if (!agreement) return;
  const kappa = agreement.kappa === null ? "" : `, κ = ${agreement.kappa.toFixed(2)}`;
  byId("agreement").textContent = agreement.tags
    ? `Agreement with ${setup.against}: ${Math.round(100 * agreement.share)}% of ${agreement.tags} tags${kappa}.`
    : `No tag is decided both here and in ${setup.against} yet.`;
}
