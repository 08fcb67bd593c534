// The page's words, which the server has put into it in the reader's language.

const words = JSON.parse(document.getElementById("table-words").textContent);
const lists = new Intl.ListFormat(document.documentElement.lang);

// A name that ends in a full stop, such as "Hans H.", also ends its sentence.
const filled = (sentence, facts) =>
  sentence.replace(/%\((\w+)\)s(\.?)/g, (_, name, stop) => {
    const fact = String(facts[name]);
    return fact.endsWith(".") ? fact : fact + stop;
  });

/** A text that depends on a number comes as a pair, and `facts.count` chooses. */
export function say(name, facts = {}) {
  const text = words.texts[name];
  return filled(Array.isArray(text) ? text[facts.count === 1 ? 0 : 1] : text, facts);
}

export const sayOf = (name, names) => say(name, { names: lists.format(names), count: names.length });
export const faultSentence = (fault) => filled(words.faults[`${fault.code}:${fault.case ?? ""}`], fault.facts);
export const { faces, symbols } = words;
