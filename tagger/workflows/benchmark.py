"""The steps of `aave-tagger benchmark`: the same task in two dialects."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tagger.corpus.selection import Selection, flag_of
from tagger.errors import TaggerError
from tagger.report.benchmark import benchmark_opening, benchmark_sections
from tagger.report.plans import dry_run_report
from tagger.report.result import Report
from tagger.studies.benchmark import judging, pipeline, running, scoring, sources, translation
from tagger.studies.benchmark import ratings as sheets
from tagger.studies.benchmark.items import Item, count_flags, write_items
from tagger.studies.benchmark.llm_judge import LLMJudge
from tagger.studies.benchmark.profile import people_rates
from tagger.studies.benchmark.prompts import read_prompts
from tagger.support.atomic import refuse_to_replace_input
from tagger.support.config import read_config
from tagger.support.progress import collected_warnings, note
from tagger.taggers.loading import find_model, load
from tagger.taggers.prompted.tagger import read_llm_config


def translate(
    source: Path | None,
    output: Path | None,
    *,
    task: str | None,
    llm: Path | None,
    features: Sequence[str] | None,
    rate: float,
    limit: int | None,
    seed: int,
    prompts: Path | None,
    dry_run: bool,
) -> Report | None:
    """Returns only a dry run's report."""
    chosen = sources.task_of(source, task)
    target = None if dry_run else _items_file(output, source)
    items = sources.sample(sources.read_items(source, chosen), limit, seed)
    by_llm = llm and translation.LLMTranslator(read_llm_config(llm), read_prompts(prompts))
    if target is None:
        return dry_run_report([(by_llm.name, by_llm.plan(items, chosen))] if by_llm else [])
    translator = by_llm or translation.RuleTranslator(features, rate, seed)
    _save(target, translation.translate_items(items, chosen, translator))
    return None


def judge(
    file: Path,
    *,
    task: str | None,
    llm: Path | None,
    against: str | None,
    bartscore: str | None,
    sheet_to: Path | None,
    sheet_size: int,
    ratings: Sequence[Path] | None,
    model: str,
    human: Sequence[Path],
    limit: int | None,
    seed: int,
    prompts: Path | None,
    device: str | None,
    dry_run: bool,
    **selection: Any,
) -> Report:
    reading = replace(_of_human(human, selection), seed=seed)
    if against and not (llm or sheet_to or ratings):
        raise TaggerError("--against needs someone to compare: --llm, --sheet-to or --ratings")
    if sheet_to:
        sheets.check_sheet_path(sheet_to)
    with collected_warnings() as warnings:
        chosen = sources.task_of(file, task)
        items = sources.sample(sources.read_translated(file, chosen), limit, seed)
        others = judging.other_versions(items, chosen, against, seed) if against else None
        versions = [items, others] if others else [items]
        by_llm = LLMJudge(read_llm_config(llm), read_prompts(prompts), chosen) if llm else None
        if dry_run:
            pairs = by_llm.differing(items, others) if by_llm and others else []
            return dry_run_report([(str(llm), by_llm.plan(items, pairs))] if by_llm else [])
        rated = sheets.read_ratings(ratings, versions, chosen) if ratings else None
        bart = judging.bart_scorer(bartscore, device)
        judges = judging.Judges(load(model), people_rates(human, model, reading), by_llm, bart)
        found = judging.judge(items, chosen, judges, others, rated)
    if sheet_to:
        sheets.write_sheet(sheet_to, versions, chosen, sheet_size, seed)
        note(f"Rating sheet: {sheet_to}. Give each rater a copy, and pass those to --ratings")
    settings: dict[str, object] = {
        "file": str(file),
        "llm": llm and str(llm),
        "against": against,
        "model": model,
    }
    settings |= {"bartscore": bartscore, "human": list(map(str, human)), **reading.settings()}
    return _report(found, pipeline.Results([found], []), settings, model, warnings)


def run(
    file: Path,
    output: Path | None,
    *,
    llm: Path,
    task: str | None,
    limit: int | None,
    seed: int,
    dry_run: bool,
) -> Report | None:
    """Returns only a dry run's report."""
    chosen, config = sources.task_of(file, task), read_llm_config(llm)
    items = sources.sample(sources.read_translated(file, chosen), limit, seed)
    if dry_run:
        return dry_run_report([(config.model, running.plan_answers(items, chosen, config))])
    _save(_items_file(output, file), running.answer(items, chosen, config))
    return None


def score(
    files: Path | Sequence[Path],
    *,
    task: str | None,
    model: str,
    human: Sequence[Path],
    **selection: Any,
) -> Report:
    """One file's score, or a list of several files' scores."""
    paths = [files] if isinstance(files, Path) else files
    reading = _of_human(human, selection)
    with collected_warnings() as warnings:
        tasks = [sources.task_of(path, task, prefer_stated=len(paths) > 1) for path in paths]
        read = [sources.read_answered(*pair) for pair in zip(paths, tasks, strict=True)]
        tagger, people = load(model), people_rates(human, model, reading)
        scores = [scoring.score(*pair, tagger, people) for pair in zip(read, tasks, strict=True)]
    content = scores[0] if isinstance(files, Path) else {"scores": scores}
    settings = {"files": list(map(str, paths)), "model": model}
    settings |= {"human": list(map(str, human)), **reading.settings()}
    return _report(content, pipeline.Results([], scores), settings, model, warnings)


def run_all(
    config: Path, folder: Path | None, overrides: Sequence[str] = (), *, dry_run: bool = False
) -> Report:
    settings = read_config(config, pipeline.BenchmarkConfig, overrides)
    if dry_run:
        return dry_run_report(pipeline.plan_benchmark(settings))
    if folder is None:
        raise TaggerError("give a folder for the items and the report, as in -o runs/benchmark")
    with collected_warnings() as warnings:
        found = pipeline.run_benchmark(settings, folder)
    return _report(found, found, settings.model_dump(mode="json"), settings.tagger, warnings)


def _of_human(human: Sequence[Path], options: Mapping[str, Any]) -> Selection:
    selection = Selection.of(options)
    if not human and (given := list(selection.given())):
        raise TaggerError(
            f"{flag_of(given[0])} applies to the corpus that --human names, not to the "
            "benchmark's items; give --human, or leave it out"
        )
    return selection


def _items_file(output: Path | None, source: Path | None) -> Path:
    if output is None or output.suffix.lower() != ".jsonl":
        raise TaggerError("give the file to write, as in -o items.jsonl")
    refuse_to_replace_input(output, [source] if source else [])
    return output


def _save(output: Path, items: list[Item]) -> None:
    flags = "".join(f"; {count:,} flagged {flag}" for flag, count in count_flags(items).items())
    note(f"{output}: {write_items(output, items):,} items{flags}")


def _report(
    content: object,
    found: pipeline.Results,
    settings: Mapping[str, object],
    model: str,
    warnings: Sequence[str],
) -> Report:
    sections = benchmark_sections(found.scores, found.judgements)
    opening = benchmark_opening(found.scores, found.judgements)
    tagger = find_model(model)
    return Report(
        "The same task in two dialects",
        content,
        [*(table for section in sections for table in section.tables), *opening.findings],
        lambda: sections,
        settings,
        [tagger.id],
        tagger.select(),
        warnings,
        opening=opening,
    )
