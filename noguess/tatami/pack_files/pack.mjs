// Tatami boards that noguess proved to need no guessing. Made by `noguess tatami pack`.

const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const LABELS = [...ALPHABET.slice(0, 52)];

// Each level's clock in seconds, and its boards.
const PACK = new Map(/* boards */);

export const levels = [...PACK.keys()];

export function board(level, random = Math.random) {
  const known = levels.find((each) => String(each) === String(level ?? null));
  if (known === undefined) throw new RangeError(`the pack has no board for level ${level}`);
  const [clock, codes] = PACK.get(known);
  const below = (limit) => Math.min(Math.floor(random() * limit), limit - 1);
  const index = below(codes.length);
  const { height, width, length, difficulty, labels, numbers, order } = decode(codes[index]);

  // The rules favour no direction and no number, so each copy has its original's verdict and grade.
  const [flipped, mirrored, turned] = [below(2), below(2), below(2) && height === width];
  const moved = (at) => {
    const [row, column] = [Math.floor(at / width), at % width];
    const square = [flipped ? height - row : row + 1, mirrored ? width - column : column + 1];
    return turned ? square.reverse() : square;
  };
  const unused = Array.from({ length }, (_, number) => number + 1);
  const names = Array.from({ length }, () => unused.splice(below(unused.length), 1)[0]);
  const grid = (marks) => {
    const rows = Array.from({ length: height }, () => []);
    marks.forEach((mark, at) => {
      const [row, column] = moved(at);
      rows[row - 1][column - 1] = mark;
    });
    return rows.map((row) => row.join(""));
  };
  const solution = numbers.map((number) => names[number]);
  const empty = new Set(order);
  return {
    level: known,
    mats: grid(labels),
    givens: grid(solution.map((number, at) => (empty.has(at) ? "." : number))),
    solution: grid(solution),
    clock,
    difficulty,
    hint_order: order.map(moved),
    index,
  };
}

function decode(code) {
  const bits = [...code].map((mark) => ALPHABET.indexOf(mark).toString(2).padStart(6, "0")).join("");
  let read = 0;
  const take = (count) => parseInt(bits.slice(read, (read += count)), 2);
  const upTo = (most) => take(most.toString(2).length);
  const [height, width, length, difficulty] = [5, 5, 4, 23].map(take);
  const labels = Array(height * width).fill("");
  for (let start = 0, mats = 0; start < labels.length; start++) {
    if (labels[start]) continue;
    const step = take(1) ? width : 1;
    const mat = Array.from({ length }, (_, along) => start + along * step);
    const near = mat.flatMap((at) => [at - width, at - 1, at + 1, at + width].map((to) => labels[to]));
    while (near.includes(LABELS[mats % LABELS.length])) mats++;
    for (const at of mat) labels[at] = LABELS[mats % LABELS.length];
    mats++;
  }
  const numbers = labels.map(() => upTo(length - 1));
  const order = Array.from({ length: upTo(labels.length) }, () => upTo(labels.length - 1));
  return { height, width, length, difficulty, labels, numbers, order };
}
