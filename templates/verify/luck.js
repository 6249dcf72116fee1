// Each side's dice and battles beside the range that honest dice give: the figures of pbem/proof/luck.py.
function figure(found, expected, variance, least, most) {
  const reach = 1.96 * Math.sqrt(variance) + 0.5;
  return { found, expected, low: Math.max(least, Math.ceil(expected - reach)), high: Math.min(most, Math.floor(expected + reach)) };
}

function diceLuck(sides, faces) {
  const count = faces.length, chance = 1 / sides, sum = faces.reduce((total, face) => total + face, 0);
  return {
    sides,
    count,
    total: figure(sum, (count * (sides + 1)) / 2, (count * (sides ** 2 - 1)) / 12, count, count * sides),
    times: (face) => figure(faces.filter((one) => one === face).length, count * chance, count * chance * (1 - chance), 0, count),
  };
}

// From the open rolls that name the seat. Draws from a cup name none.
function luckOf(seat, rolls) {
  const faces = new Map(), chances = [];
  let won = 0;
  for (const roll of rolls.filter((one) => one.chain === "open" && one.seat === seat)) {
    const { sides } = roll;
    if (!faces.has(sides)) faces.set(sides, []);
    faces.get(sides).push(...roll.faces);
    if (!roll.wins) continue;
    const wins = new Set(roll.wins.filter((face) => 1 <= face && face <= sides));
    chances.push(...roll.faces.map(() => wins.size / sides));
    won += roll.faces.filter((face) => wins.has(face)).length;
  }
  const sum = (of) => chances.reduce((total, chance) => total + of(chance), 0);
  return {
    seat,
    dice: [...faces.keys()].sort((a, b) => a - b).map((sides) => diceLuck(sides, faces.get(sides))),
    battles: chances.length,
    won: figure(won, sum((p) => p), sum((p) => p * (1 - p)), sum((p) => p === 1), sum((p) => p !== 0)),
  };
}
