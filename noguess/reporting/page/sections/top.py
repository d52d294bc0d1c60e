"""The overview: the gate's answer, the findings that matter most, and each game's level curve."""

from collections.abc import Iterator, Sequence

from markupsafe import Markup

from ....writing.finding import Finding
from ....writing.terms import terms_in
from ...analysis import Analysis
from ..charts import pairs, tatami
from ..rendering import MOST_LEVELS, rendered


def section(analysis: Analysis) -> Markup:
    boards, deals = analysis.tatami, analysis.pairs
    findings = list(_with_new_terms([*analysis.first, *analysis.others]))
    curves = [
        *([tatami.curve(boards.levels[:MOST_LEVELS])] if boards and boards.logic else []),
        *(
            [pairs.curve(deals.series.levels[:MOST_LEVELS])]
            if deals and deals.series.played
            else []
        ),
    ]
    return rendered(
        "top.html",
        analysis=analysis,
        first=findings[: len(analysis.first)],
        others=findings[len(analysis.first) :],
        curves=curves,
        stand_in=analysis.commands.stand_in,
    )


def _with_new_terms(findings: Sequence[Finding]) -> Iterator[tuple[Finding, list[str]]]:
    """Give each finding with the terms that it is the first to use."""
    met = set[str]()
    for finding in findings:
        text = " ".join([finding.lead, *(advice.text for advice in finding.advice)])
        terms = [term for term in terms_in(text) if term not in met]
        met.update(terms)
        yield finding, terms
