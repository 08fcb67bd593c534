// Searching names as `league.basics.names` does: "muller" and "Mueller" find Müller.

const plain = (text) => text.toLowerCase().replaceAll("ß", "ss").normalize("NFKD").replace(/\p{M}/gu, "");
const folded = (text) => text.replace(/([aou])e/g, "$1");

/** Whether each word of the query is somewhere in the name. One that ends in a dot begins a word. */
export function matches(query, name) {
  const text = plain(name);
  const isThere = (word) =>
    word.endsWith(".")
      ? text.split(/[\s(.-]/).some((part) => part.startsWith(word.slice(0, -1)))
      : text.includes(word) || folded(text).includes(folded(word));
  return (plain(query).match(/[^\s,.]+\.?/g) ?? []).every(isThere);
}
