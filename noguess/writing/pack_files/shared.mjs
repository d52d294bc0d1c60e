const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

const PACK = new Map(/* levels */);

export const levels = [...PACK.keys()];

const pick = (limit, random) => Math.min(Math.floor(random() * limit), limit - 1);

function shuffled(items, random) {
  const unused = [...items];
  return items.map(() => unused.splice(pick(unused.length, random), 1)[0]);
}

function found(level) {
  const known = levels.find((other) => String(other) === String(level ?? null));
  if (known === undefined) throw new RangeError(`the pack has no ${NOUN} for level ${level}`);
  return known;
}

function indexAmong(codes, place) {
  if (!Number.isInteger(place) || place < 0) throw new RangeError(`the index must be a whole number from 0, not ${place}`);
  return place % codes.length;
}

// A code is a stream of bits, six to a character. `take` reads so many, and `upTo` enough for a value.
function reader(code) {
  const bits = [...code].map((mark) => ALPHABET.indexOf(mark).toString(2).padStart(6, "0")).join("");
  let read = 0;
  const take = (count) => parseInt(bits.slice(read, (read += count)), 2);
  return { take, upTo: (most) => take(most.toString(2).length) };
}
