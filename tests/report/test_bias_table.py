from dataclasses import replace

import numpy as np
from recency_simulation import simulated_runs

import tagger
from tagger.report.bias import bias_summary, effects_table
from tagger.studies.bias.analysis import analyse_all


def analysis_of(rows):
    return analyse_all(rows, tagger.load(), shuffles=40)[0]


def test_the_table_claims_no_recency_where_the_sentence_denies_it():
    analysis = analysis_of(simulated_runs(np.random.default_rng(0)))
    published = analysis.recency_published
    assert published.p < 0.001 and "no evidence" in published.summary
    table = effects_table(analysis)
    _, beta, p, *_ = table.rows[0]
    assert (beta.value, beta.interval) == (published.beta, None)
    assert p.value > 0.05 and f"p = {str(p).removeprefix('0')}" in published.summary
    assert "compares it with shuffled rows" in table.note
    assert "none found an effect" in bias_summary([analysis])[0]


def test_a_lag_effect_in_a_given_order_is_an_association_in_the_caption_too():
    rows = simulated_runs(np.random.default_rng(0), items=400, recency=4)
    analysis = analysis_of([replace(row, item_order="given") for row in rows])
    assert "only an association" in effects_table(analysis).note
    assert any("only an association" in sentence for sentence in bias_summary([analysis]))
