// What the places of a finished token game are worth. The copy of league/rules/place_points.py.

export function halvesForPlaces(places, placePoints) {
  const gaps = Math.max(places.length - 1, 1);
  const list = (placePoints ?? [places.length - 1, 0]).map((points) => points * 2);
  // Times `gaps`, so that everything is a whole number until it is rounded down.
  const worth = places.map((_, place) => {
    const at = place * (list.length - 1);
    const [below, rest] = [Math.floor(at / gaps), at % gaps];
    return list[below] * gaps + (rest && (list[below + 1] - list[below]) * rest);
  });
  return places.map((place) => {
    const covered = worth.slice(place - 1, place - 1 + places.filter((other) => other === place).length);
    return Math.floor(covered.reduce((sum, one) => sum + one) / (covered.length * gaps));
  });
}
