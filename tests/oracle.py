"""Tatami's three rules as a SAT formula: an opinion that shares nothing with the solver."""

from itertools import combinations, count, product

from pysat.card import CardEnc
from pysat.solvers import Minisat22


class Oracle:
    def __init__(self, board):
        mats, givens = board.mats, board.givens
        height, width = len(mats), len(mats[0])
        squares = list(product(range(1, height + 1), range(1, width + 1)))
        touching = [
            ((r, c), other)
            for r, c in squares
            for other in ((r, c + 1), (r + 1, c))
            if other[0] <= height and other[1] <= width
        ]
        group = {square: {square} for square in squares}
        for one, other in touching:
            if mats[one[0] - 1][one[1] - 1] == mats[other[0] - 1][other[1] - 1]:
                group.update(dict.fromkeys(joined := group[one] | group[other], joined))
        length = len(group[1, 1])
        numbers = range(1, length + 1)
        self.shape = height, width
        self.var = dict(
            zip(((*square, n) for square in squares for n in numbers), count(1), strict=False)
        )
        self.solver, self._top = Minisat22(), len(self.var)
        lines = [
            [square for square in squares if square[axis] == index + 1]
            for axis, size in enumerate(self.shape)
            for index in range(size)
        ]
        for square in squares:
            self._exactly(1, [(*square, n) for n in numbers])
        for n in numbers:
            for mat in {frozenset(squares) for squares in group.values()}:
                self._exactly(1, [(*square, n) for square in mat])
            for line in lines:
                self._exactly(len(line) // length, [(*square, n) for square in line])
            for one, other in touching:
                self.solver.add_clause([-self.var[*one, n], -self.var[*other, n]])
        for r, c in squares:
            if givens[r - 1][c - 1] != ".":
                self.solver.add_clause([self.var[r, c, int(givens[r - 1][c - 1])]])

    def _exactly(self, bound, marks):
        literals = [self.var[mark] for mark in marks]
        if bound == 1:
            self.solver.append_formula(
                [literals, *([-a, -b] for a, b in combinations(literals, 2))]
            )
            return
        encoded = CardEnc.equals(literals, bound, top_id=self._top)
        self._top = max(self._top, encoded.nv)
        self.solver.append_formula(encoded.clauses)

    def allows(self, *marks):
        """Whether some solution has all these numbers."""
        return self.solver.solve([self.var[tuple(mark)] for mark in marks])

    def forces(self, mark):
        return not self.solver.solve([-self.var[tuple(mark)]])

    def solutions(self, most=2):
        """As rows of text. It uses up the oracle."""
        found, (height, width) = [], self.shape
        while len(found) < most and self.solver.solve():
            model = self.solver.get_model()
            marks = [mark for mark, var in self.var.items() if model[var - 1] > 0]
            text = "".join(str(mark[2]) for mark in marks)
            found.append([text[row * width : (row + 1) * width] for row in range(height)])
            self.solver.add_clause([-self.var[mark] for mark in marks])
        return found
