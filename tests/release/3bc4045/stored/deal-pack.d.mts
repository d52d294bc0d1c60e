export interface Deal {
  level: number | null;
  /** A string for each row, with one digit a square. A cleared square is a dot. */
  rows: string[];
  columns: number;
  /** Null if adds are unlimited. */
  adds_left: number | null;
  /** For the first level of a run; later ones start with the hints carried over. */
  hints_left: number;
  /** A line that clears the deal: "add", or a pair such as "r1c9-r2c1" on the board as it then stands. */
  moves: string[];
  /** Which of the level's deals this is a copy of, from 0 in the order packed. */
  index: number;
}

/** The levels that have deals; null stands for deals with no level. */
export const levels: readonly (number | null)[];

/**
 * One of a level's deals, with its digits renamed at random in a way that changes no pair.
 * @param random Gives numbers from 0 up to 1, as Math.random does.
 * @throws {RangeError} If the level has no deals.
 */
export function deal(level?: number | null, random?: () => number): Deal;

/** How many deals a level has. */
export function count(level?: number | null): number;

/**
 * A level's deal by its index, from 0 in the order packed. Past the last, it starts again, so a
 * day's number will do. It is as it was packed, unless `random` is given to rename its digits.
 * @throws {RangeError} If the level has no deals, or the index is no whole number from 0 up.
 */
export function dealAt(level: number | null, index: number, random?: () => number): Deal;
