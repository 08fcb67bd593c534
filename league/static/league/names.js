// Searching names as `league.basics.names` does: "muller" and "Mueller" find Müller.

const plain = (text) => text.toLowerCase().replaceAll("ß", "ss").normalize("NFKD").replace(/\p{M}/gu, "");
const folded = (text) => text.replace(/([aou])e/g, "$1");

/** Whether each word of the query is somewhere in the name. */
export function matches(query, name) {
  const text = plain(name);
  const isThere = (word) => text.includes(word) || folded(text).includes(folded(word));
  return plain(query).split(/\s+/).every(isThere);
}
