// Pairs deals that noguess proved to have a clearing line. Made by `noguess pairs pack`.

const NOUN = "deal";

// PACK has each level's deals.
/* shared */

export const count = (level) => PACK.get(found(level)).length;

export const deal = (level, random = Math.random) => dealAt(level, pick(count(level), random), random);

export function dealAt(level, place, random = () => 0) {
  const known = found(level);
  const codes = PACK.get(known);
  const index = indexAmong(codes, place);
  const { columns, cells, ...rest } = decode(codes[index]);

  // Swapping a family's two digits, or exchanging families other than the fives, changes no pair.
  const names = { 0: ".", 5: 5 };
  shuffled([1, 2, 3, 4], random).forEach((family, before) => {
    names[before + 1] = pick(2, random) ? 10 - family : family;
    names[9 - before] = 10 - names[before + 1];
  });
  const rows = cells.map((digit) => names[digit]).join("").match(new RegExp(`.{1,${columns}}`, "g"));
  return { level: known, rows, columns, ...rest, index };
}

function decode(code) {
  const { take, upTo } = reader(code);
  const [columns, squares, isUnlimited, adds, hints, lastRow, length] = [7, 17, 1, 5, 14, 17, 23].map(take);
  const cells = Array.from({ length: squares }, () => upTo(9));
  const square = () => `r${upTo(lastRow)}c${upTo(columns)}`;
  const moves = Array.from({ length }, () => (take(1) ? `${square()}-${square()}` : "add"));
  return { columns, cells, adds_left: isUnlimited ? null : adds, hints_left: hints, moves };
}
