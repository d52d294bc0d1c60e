// Tatami boards that noguess proved to need no guessing. Made by `noguess tatami pack`.

const NOUN = "board";

// PACK has each level's clocks in seconds, one for all or one for each, and its boards.
/* shared */

const LABELS = [...ALPHABET.slice(0, 52)];
const AXES = ["row", "column"];
const BLANKS = /\{(\w+)\}/g;
const SPANS = /r(\d+)c(\d+)–r(\d+)c(\d+)/g;
const forwards = (span, row, column, toRow, toColumn) =>
  row - toRow + (column - toColumn) > 0 ? span.split("–").reverse().join("–") : span;

// Each technique with a sentence for it, if the pack was made with --explain-hints.
const PATTERNS = [/* patterns */];

export const count = (level) => PACK.get(found(level))[1].length;

export const board = (level, random = Math.random) => boardAt(level, pick(count(level), random), random);

export function boardAt(level, place, random = () => 0) {
  const known = found(level);
  const [clocks, codes] = PACK.get(known);
  const below = (limit) => pick(limit, random);
  const index = indexAmong(codes, place);
  const { height, width, length, difficulty, labels, numbers, order, hints } = decode(codes[index]);

  // The rules favour no direction and no number, so each copy has its original's verdict and grade.
  const [flipped, mirrored, turned] = [below(2), below(2), below(2) && height === width];
  const moved = (cell) => {
    const [row, column] = [Math.floor(cell / width), cell % width];
    const square = [flipped ? height - row : row + 1, mirrored ? width - column : column + 1];
    return turned ? square.reverse() : square;
  };
  const names = shuffled(Array.from({ length }, (_, number) => number + 1), random);
  const grid = (marks) => {
    const rows = Array.from({ length: height }, () => []);
    marks.forEach((mark, cell) => {
      const [row, column] = moved(cell);
      rows[row - 1][column - 1] = mark;
    });
    return rows.map((row) => row.join(""));
  };
  const solution = numbers.map((number) => names[number]);
  const empty = new Set(order);
  const square = (cell) => Object.fromEntries(moved(cell).map((place, axis) => [AXES[axis], place]));
  const words = {
    square: (cell) => `r${moved(cell).join("c")}`,
    number: (number) => names[number],
    line(line) {
      const axis = Number(line >= height) ^ Number(turned);
      return `${AXES[axis]} ${moved(line < height ? line * width : line - height)[axis]}`;
    },
  };
  const explained = ({ technique, pattern, values, cells }, step) => ({
    ...square(order[step]),
    number: solution[order[step]],
    technique,
    rests_on: cells.map(square),
    sentence: pattern.replace(BLANKS, (_, kind) => words[kind](values.shift())).replace(SPANS, forwards).replaceAll(" a 8", " an 8"),
  });
  return {
    level: known,
    mats: grid(labels),
    givens: grid(solution.map((number, cell) => (empty.has(cell) ? "." : number))),
    solution: grid(solution),
    clock: clocks[index % clocks.length],
    difficulty,
    hint_order: order.map(moved),
    index,
    ...(PATTERNS.length ? { hints: hints.map(explained) } : {}),
  };
}

function decode(code) {
  const { take, upTo } = reader(code);
  const [height, width, length, difficulty] = [5, 5, 4, 23].map(take);
  const labels = Array(height * width).fill("");
  for (let start = 0, mats = 0; start < labels.length; start++) {
    if (labels[start]) continue;
    const step = take(1) ? width : 1;
    const mat = Array.from({ length }, (_, along) => start + along * step);
    const near = mat.flatMap((cell) => [cell - width, cell - 1, cell + 1, cell + width].map((to) => labels[to]));
    while (near.includes(LABELS[mats % LABELS.length])) mats++;
    for (const cell of mat) labels[cell] = LABELS[mats % LABELS.length];
    mats++;
  }
  const numbers = labels.map(() => upTo(length - 1));
  const order = Array.from({ length: upTo(labels.length) }, () => upTo(labels.length - 1));
  const most = { square: labels.length - 1, line: height + width - 1, number: length - 1 };
  const hints = (PATTERNS.length ? order : []).map(() => {
    const [technique, pattern] = PATTERNS[upTo(PATTERNS.length)];
    const values = [...pattern.matchAll(BLANKS)].map(([, kind]) => upTo(most[kind]));
    return { technique, pattern, values, cells: Array.from({ length: upTo(most.square) }, () => upTo(most.square)) };
  });
  return { height, width, length, difficulty, labels, numbers, order, hints };
}
