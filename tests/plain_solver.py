"""A small solver such as a maker might write, in which a flaw can be planted."""

from itertools import groupby


class PlainSolver:
    """It logs each number, and with `logs_removals` each removal, under its own rule names."""

    def __init__(self, board, flaw=None, logs_removals=False):
        self.room, self.flaw, self.logs_removals = board.room, flaw, logs_removals
        self.written, self.entries = board.numbers, []
        self.numbers = range(1, self.room.mat_length + 1)
        self.can = {
            square: {self.written[square]} if square in self.written else set(self.numbers)
            for square in self.room.squares
        }
        rules = (self.neighbours, self.single, self.counting, self.spacing)
        while all(self.can.values()) and any(rule() for rule in rules):
            pass

    def log(self, square, number, rule, **more):
        self.entries.append(
            {"row": square[0], "column": square[1], "number": number, "rule": rule, **more}
        )

    def put(self, squares, number, rule):
        squares = [square for square in squares if square not in self.written]
        for square in squares:
            self.written[square], self.can[square] = number, {number}
            self.log(square, number, rule)
        return bool(squares)

    def strike(self, squares, number, rule):
        empty = sorted(set(squares) - self.written.keys())
        squares = [square for square in empty if number in self.can[square]]
        for square in squares:
            self.can[square].remove(number)
            if self.logs_removals:
                self.log(square, number, rule, remove=True)
        return bool(squares)

    def neighbours(self):
        struck = False
        for (row, column), number in self.written.items():
            around = [*self.room.neighbours((row, column)), *self.room.mat_of[row, column]]
            if self.flaw == "corners touch" and (row + 1, column + 1) in self.can:
                around.append((row + 1, column + 1))
            struck |= self.strike(around, number, "neighbours")
        return struck

    def single(self):
        alone = (square for square in self.can if len(self.can[square]) == 1)
        return any(self.put([square], min(self.can[square]), "single") for square in alone)

    def places(self):
        for line in self.room.lines:
            for number in self.numbers:
                yield (
                    line,
                    number,
                    [square for square in line.squares if number in self.can[square]],
                )

    def counting(self):
        for line, number, places in self.places():
            held = sum(square in self.written for square in places)
            if held == line.quota and self.strike(places, number, "full line"):
                return True
            is_enough = len(places) == line.quota
            if self.flaw == "counts only empty places":
                is_enough |= len(places) - held == line.quota
            if is_enough and self.put(places, number, "needs"):
                return True
        return False

    def spacing(self):
        for line, number, places in self.places():
            runs = [list(run) for can, run in groupby(line.squares, places.__contains__) if can]
            if sum((len(run) + 1) // 2 for run in runs) != line.quota:
                continue
            forced = [square for run in runs if len(run) % 2 for square in run[::2]]
            if self.flaw == "ends of a run of four":
                forced += [square for run in runs if len(run) == 4 for square in run[::3]]
            if self.put(forced, number, "spacing"):
                return True
        return False
