/** A grid is a string for each row, with one character a square. */
export interface Board {
  level: number | null;
  /** Squares that touch and have the same letter are one mat. */
  mats: string[];
  /** An empty square is a dot. */
  givens: string[];
  solution: string[];
  /** In seconds. */
  clock: number | null;
  difficulty: number;
  /** The empty squares, counted from 1. Each follows from the givens and those before it. */
  hint_order: [row: number, column: number][];
  /** Which of the level's boards this is a copy of, from 0 in the order packed. */
  index: number;
  /** One for each square of `hint_order`, if the pack was made with --explain-hints. */
  hints?: Hint[];
}

/** Counted from 1. */
export interface Square {
  row: number;
  column: number;
}

export interface Hint extends Square {
  number: number;
  /** The hardest technique that the number rests on. */
  technique: string;
  /** The givens and earlier hints whose numbers lead to it. */
  rests_on: Square[];
  /** Such as "r5c2 is 1: its mat has the other three." */
  sentence: string;
}

/** The levels that have boards; null stands for boards with no level. */
export const levels: readonly (number | null)[];

/**
 * One of a level's boards, mirrored, transposed and renamed at random.
 * @param random Gives numbers from 0 up to 1, as Math.random does.
 * @throws {RangeError} If the level has no boards.
 */
export function board(level?: number | null, random?: () => number): Board;

/** How many boards a level has. */
export function count(level?: number | null): number;

/**
 * A level's board by its index, from 0 in the order packed. Past the last, it starts again, so a
 * day's number will do. It is as it was packed, unless `random` is given to make a copy.
 * @throws {RangeError} If the level has no boards, or the index is no whole number from 0 up.
 */
export function boardAt(level: number | null, index: number, random?: () => number): Board;
