"""The nodes that a walkthrough may still spend past the stall."""

from dataclasses import dataclass


class OutOfBudget(Exception):
    pass


@dataclass
class Budget:
    left: int

    def spend(self, nodes: int) -> None:
        self.left -= nodes
        if self.left < 0:
            raise OutOfBudget
