/* Levels
   for the game */
export const levels = [
  // the first
  {"mats": "ABCDDD/ABCEEE/ABCFFF/GGGHIJ/KKKHIJ/LLLHIJ", "givens": "....../.....1/1...../....../2...../...2..", "id": "a // b"},
];
