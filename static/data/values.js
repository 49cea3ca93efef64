// JSON whose numbers keep their digits, and what a typed text means as a value.

const FENCED = /^\s*(`{3,}|~{3,})[ \t]*[\w+-]*(.*)\1\s*$/s;
const CURRENCY = /^(-?)\s*\p{Sc}?\s*(.*?)\s*\p{Sc}?$/su;
const GROUPED_BY_SPACES = /^-?\d{1,3}([\s'’]\d{3})+([.,]\d*)?$/;
const PLAIN = /^(-?)0*(\d*)(?:\.(\d*))?$/;
const EXPONENT = /^-?(0|[1-9]\d*)(\.\d+)?e[+-]?\d+$/i;
// Only those that can be read in one way. 1,234 is not among them.
const GROUPED_BY_COMMAS = /^-?\d{1,3}(?:(,\d{3})+\.\d*|(,\d{3}){2,})$/;
const GROUPED_BY_POINTS = /^-?\d{1,3}(?:(\.\d{3})+,\d*|(\.\d{3}){2,})$/;
const DECIMAL_COMMA = /^-?(?:\d+,(?!\d{3}$)\d*|(?:0|\d{4,}),\d{3})$/;

// An older browser would round the numbers, so it gets the JSON as text.
export const keepsDigits = "rawJSON" in JSON;

export const isObject = (value) => kindOf(value) === "object";

export function kindOf(value) {
  if (value === null || value === undefined) return null;
  return Array.isArray(value) ? "array" : JSON.isRawJSON(value) ? "number" : typeof value;
}

// Gives undefined for a text that is no JSON.
export function read(text) {
  const exact = (_, value, { source }) => (typeof value === "number" ? JSON.rawJSON(source) : value);
  try {
    return JSON.parse(text.replace(FENCED, "$2"), exact);
  } catch {
    return undefined;
  }
}

export const write = (data) => JSON.stringify(data, null, 2);
export const asTyped = (value) => (typeof value === "string" ? value : kindOf(value) ? write(value) : "");

// Gives undefined unless it is a number beyond doubt.
export function numberIn(typed) {
  let text = typed.trim().replace("−", "-").replace(CURRENCY, "$1$2");
  if (GROUPED_BY_SPACES.test(text)) text = text.replace(/[\s'’]/g, "");
  if (EXPONENT.test(text)) return JSON.rawJSON(text);
  if (GROUPED_BY_COMMAS.test(text)) text = text.replaceAll(",", "");
  else if (GROUPED_BY_POINTS.test(text) || DECIMAL_COMMA.test(text)) text = text.replaceAll(".", "").replace(",", ".");
  const [, sign, whole, fraction] = text.match(PLAIN) ?? [];
  if (sign !== undefined && /\d/.test(text)) return JSON.rawJSON(`${sign}${whole || 0}${fraction ? `.${fraction}` : ""}`);
}

// A key such as "constructor" or "__proto__" is a key like any other.
export const own = (holder, key) => (holder && Object.hasOwn(holder, key) ? holder[key] : undefined);

export function put(holder, key, value) {
  if (value === undefined) delete holder[key];
  else Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}
