"""Reads a gathered sentence back, and holds each of its claims to the position."""

import re

WORDS = [
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]


def squares_in(text):
    return [(int(row), int(column)) for row, column in re.findall(r"r(\d+)c(\d+)", text)]


def assert_is_true(sentence, position, mark):
    """Every claim holds, and together they leave no other number, or no other place."""
    room, written, square, number = position.room, position.numbers, mark[:2], mark[2]
    head, _, body = sentence.removesuffix(".").partition(": ")
    assert head == f"r{mark[0]}c{mark[1]} is {number}"
    lines = {line.name: line for line in room.lines}

    def held(squares):
        return [written.get(square) for square in squares]

    def numbers_in(text):
        return set(map(int, re.findall(r"\d", text)))

    gone = set()
    if match := re.fullmatch(r"its mat has the other (\w+)", body):
        others = set(held(room.mat_of[square])) - {None}
        assert len(others) == (1 if match[1] == "number" else WORDS.index(match[1]))
        gone = {(*square, other) for other in others}
    for start, around in (
        ("its mat has", room.mat_of[square]),
        ("it touches", room.neighbours(square)),
    ):
        for listed in re.findall(rf"{start} (an? \d(?:(?:,| and) an? \d)*)", body):
            assert numbers_in(listed) <= set(held(around))
            gone |= {(*square, other) for other in numbers_in(listed)}
    for names, verb in re.findall(r"((?:r\d+c\d+(?:, | and )?)+) (?:each )?(share|touch)", body):
        for other in squares_in(names):
            assert number in held(room.mat_of[other] if verb == "share" else room.neighbours(other))
            gone.add((*other, number))
    for name, listed in re.findall(
        r"(\w+ \d+) has (?:both |all )?its (\ds?(?:(?:,| and) \d)*(?:s(?:,| and) \d)*)", body
    ):
        for other in numbers_in(listed):
            assert held(lines[name].squares).count(other) == lines[name].quota
            gone |= {(*place, other) for place in lines[name].squares}
    for name, listed in re.findall(r"(\w+ \d+) has ((?:(?! has ).)*?) and gets the", body):
        rest = room.rest_of(lines[name])
        for other in numbers_in(listed):
            assert held(rest).count(other) == len(rest) // room.mat_length < lines[name].quota
            gone |= {(*place, other) for place in rest}

    def places(scope):
        return [other for other in scope if other not in written and (*other, number) not in gone]

    if body.startswith("its mat has no other place"):
        assert number not in held(room.mat_of[square])
        assert places(room.mat_of[square]) == [square]
    elif match := re.match(r"(\w+ \d+) needs (\w+) (?:more )?(\d)", body):
        scope = room.rest_of(lines[match[1]]) if "outside" in body else lines[match[1]].squares
        needed = WORDS.index(match[2]) if match[2] in WORDS else 1
        assert int(match[3]) == number
        assert needed == len(scope) // room.mat_length - held(scope).count(number)
        named = re.search(r"only (?:just fit in )?(.*?) (?:can take|without)", body)
        spans = (
            [sorted(squares_in(span)) for span in re.split(", | and ", named[1])]
            if named
            else [[square]]
        )
        runs = [[other for other in scope if span[0] <= other <= span[-1]] for span in spans]
        assert sorted(other for run in runs for other in run) == places(scope)
        assert sum((len(run) + 1) // 2 for run in runs) == needed
        assert any(len(run) % 2 and square in run[::2] for run in runs)
    else:
        left = [n for n in range(1, room.mat_length + 1) if (*square, n) not in gone]
        assert left == [number]
