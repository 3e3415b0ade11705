/** The trees on the menu. The options that one needs stand in its text, so they go when that goes. */

export interface Example {
  title: string;
  code: string;
  beside?: string;
}

/** What a newcomer sees. */
export const FIRST_EXAMPLE: Example = {
  title: "A first tree",
  code: "(max (min 3 12 8) (min 2 4 6))",
};

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  {
    title: "Three branches",
    code: "A: (max\n  B: (min 3 12 8)\n  C: (min 2 4 6)\n  D: (min 14 5 2))",
  },
  { title: "A deep cutoff", code: "(max\n  8\n  (min (max (min 3 9) 10) 12))" },
  { title: "A Python list", code: "tree = [[[5, 6], [7, 4]],\n        [[3, 2], [9, 8]]]" },
  { title: "An outline", code: "A\n  B\n    D: 4\n    E: 7\n  C\n    F: 2\n    G: 9" },
  {
    title: "The fold beside the loop",
    code: "(max (min 3 12 8) (min 2 4 6))",
    beside: "alpha-beta",
  },
  {
    title: "The fold beside take-while",
    code: "(max (min 3 12 8) (min 2 4 6))",
    beside: "take-while-negamax",
  },
  {
    title: "Chance, pruned by Star1",
    code: ":set :with star1 :bounds [0 2]\n(max\n  (chance 1/2: 2 1/2: 1)\n  (chance 3/4: 0 1/4: 2))",
  },
  {
    title: "Three players",
    code: ":set :sum 10\n(player 1\n  [6 2 2]\n  (player 2 [3 5 2] [1 8 1])\n  (player 2 [7 1 2] [5 4 1]))",
  },
  { title: "A tic-tac-toe ending", code: '(tic-tac-toe "XOXOX..O.")' },
  { title: "81 leaves", code: "(uniform 3 4 :seed 7)" },
];
