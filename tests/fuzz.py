"""Coverage-guided fuzzing: python tests/fuzz.py readers|speed|proofs [libFuzzer options]."""

import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(
    include=["noguess", "tatami_logic", "pairs_logic"], exclude=["tatami_logic.compiled"]
):
    import msgspec
    from reading import BOARD, BOARD_FORMS, records

    # These are loaded late otherwise, and so unwatched.
    import tatami_logic as tatami
    from noguess.reading.model import GameName
    from noguess.writing.clean import clean_record
    from noguess.writing.keys import keyed
    from pairs_logic import replay

FOLDER = Path(tempfile.mkdtemp())
NOTICEABLE_SECONDS, STRETCH = 0.03, 5_000
# A board of just two mats, so that a mutation has few bytes to choose from.
PROOF = {
    "format_version": 1,
    "mats": ["AA", "BB"],
    "givens": ["1.", ".."],
    "without": [],
    "verdict": "logic",
    "steps": [
        {"technique": "touch", "place": [], "remove": [[1, 2, 1], [2, 1, 1]], "rests_on": []},
        {"technique": "last-number", "place": [[1, 2, 2]], "remove": [], "rests_on": [0]},
        {"technique": "line-needs", "place": [[2, 2, 1]]},
        {"technique": "run-spacing", "place": [[2, 1, 2]]},
    ],
}


def readers(data):
    """Nothing raises, and what is read is fit for compiled code and for writing out."""
    for record in records(data, game=[None, *GameName][len(data) % 3]):
        if record.problem:
            msgspec.json.encode([record.id, record.level, record.problem])
            continue
        clean = msgspec.json.decode(msgspec.json.encode(keyed(clean_record(record))))
        if "mats" in clean:
            assert record.board.room.packed
            assert tatami.Board(clean["mats"], clean["givens"]) == record.board
        else:
            replay(record.position, record.moves)


def speed(data):
    """Time grows with size: the first two bytes choose a piece of the rest to repeat."""
    if len(data) < 3:
        return
    text = data[2:]
    start = data[0] * len(text) // 256
    piece = text[start : start + 1 + data[1] % 32]
    stretched = text[:start] + piece * (STRETCH // len(piece)) + text[start:]

    def seconds(content):
        started = time.process_time()
        records(content)
        return time.process_time() - started

    if (taken := seconds(stretched)) > NOTICEABLE_SECONDS:
        longer = text[:start] + piece * (4 * STRETCH // len(piece)) + text[start:]
        # Slow beside its own shorter form, twice, so that a busy machine raises no alarm.
        assert any(seconds(longer) < 9 * taken for _ in range(2)), f"slow: {piece!r} at {start}"


def proofs(data):
    """Nothing but a ProofError is raised, and no proof of an empty board is accepted."""
    for record in records(data, proofs=True):
        with suppress(tatami.ProofError):
            if record.proof and tatami.verify(record.proof):
                assert set("".join(record.proof["givens"])) != {"."}


def seeds(target):
    if target is proofs:
        return [json.dumps(PROOF)]
    record = {"id": "a", "level": 1, "mats": BOARD.mats, "givens": BOARD.givens}
    spaced = ["\n".join(map(" ".join, grid)) for grid in (BOARD.givens, BOARD.mats)]
    return [
        json.dumps(record | {"solution": BOARD.givens, "entries": [[1, 2, 2]]}),
        json.dumps(
            {"boards": [record, {"rows": [[1, 0, 9]], "moves": ["add", "r1c1-r1c3"]}]}, indent=1
        ),
        json.dumps({"mats": BOARD.room.mats, "givens": [{"row": 1, "col": 1, "value": 2}]}),
        json.dumps({"size": 2, "mats": [[0, 1], [2, 3]], "givens": [1, 0, None, ""]}),
        json.dumps({"width": 2, "mats": "AABB", "givens": "1..."}),
        json.dumps({"data": {"x": {"problem": "3 6\n" + "\n".join(spaced), "solution": ""}}}),
        f"id: a\n{BOARD}\nlevel: 2",
        "Level 1\n3 6\n" + "\n".join(spaced),
        "Level 1\n" + "\n\n".join(spaced).replace(" ", ";").replace(".", ""),
        "\n".join(
            ",".join(f"{a}.{b}").replace(".", "")
            for a, b in zip(BOARD.mats, BOARD.givens, strict=True)
        ),
        "ID,Mats,Givens,rows\na,AA/BB,1./..,\nb,,,123456789/12",
        "Deal 1\n12x456789\n1 2\nadds: 1\n\n" + "123456789" * 5,
        "1,2,,4,5,6,7,8,9\n1,2,,,,,,,\nadds,2",
        json.dumps({"cells": [{"value": 4, "removed": True}] * 3, "moves": [[0, 1]], "cols": 2}),
        json.dumps([[4, 0, -1], [7]]),
        *(form(BOARD) for form in BOARD_FORMS.values()),
    ]


if __name__ == "__main__":
    target = {"readers": readers, "speed": speed, "proofs": proofs}[sys.argv[1]]
    (FOLDER / "seeds").mkdir()
    for index, seed in enumerate(seeds(target)):
        (FOLDER / "seeds" / str(index)).write_text("@@" * (target is speed) + seed, "utf-8")
    options = [f"-artifact_prefix={FOLDER}/", "-timeout=10", *sys.argv[2:], str(FOLDER / "seeds")]
    atheris.Setup([sys.argv[0], *options], target)
    atheris.Fuzz()
