// The twin of `gicaps_segment` and `describe`, so that a drag needs no kernel.
// The names are the package's, and a check compares the two on random cases.

const minus = (p, q) => [p[0] - q[0], p[1] - q[1]];
const dot = (p, q) => p[0] * q[0] + p[1] * q[1];

/** `rules` holds the package's EDGE, its lens of length 1, and its draws `through`. */
function gicapsSegment([a, b, ...others], margin, rules) {
  const ab = minus(b, a);
  if (ab[0] === 0 && ab[1] === 0) {
    return { caption: "a and b are the same point, so there is no segment." };
  }
  const pointAt = (u, across = 0) => [
    a[0] + u * ab[0] - across * ab[1],
    a[1] + u * ab[1] + across * ab[0],
  ];
  const foot = (t) => dot(minus(t, a), ab) / dot(ab, ab);
  const inLens = (t) => {
    const at = minus(t, a);
    const atAt = dot(at, at) * (1 + rules.edge);
    return atAt < dot(ab, ab) && atAt / 2 < dot(at, ab);
  };
  const addMargin = (uMin, uMax) => [uMin - margin * uMin, uMax + margin * (1 - uMax)];
  const skipLand = (through, [start, end]) => {
    const walked = through * (start + (1 - end));
    return walked >= start ? end + (walked - start) : walked;
  };

  const intruders = others.filter(inLens);
  const u = intruders.map(foot);
  const land = u.length ? addMargin(Math.min(...u), Math.max(...u)) : [];
  const made = rules.through.map((one) => (u.length ? skipLand(one, land) : one));
  return {
    caption: `${describeLand(land)}. Intruders: ${u.length}. Synthetic samples: ${made.length}.`,
    lens: rules.lens.map((corner) => pointAt(...corner)),
    intrudes: others.map(inLens),
    lines: intruders.map((t) => [t, pointAt(foot(t))]),
    feet: u.map((one) => pointAt(one)),
    land: land.map((one) => pointAt(one)),
    new: made.map((one) => pointAt(one)),
  };
}

function describeLand(land) {
  // Python rounds a tie to the even digit: 0.125 is 0.12, and 0.625 is 0.62.
  const [start, end] = land.map((u) => (u % 0.5 === 0.125 ? u - 0.001 : u).toFixed(2));
  return start ? `No man's land from u = ${start} to ${end}` : "The whole segment is free";
}
