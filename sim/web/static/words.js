// Names and figures, as the page writes them.

export const spaced = (name) => name.replaceAll("_", " ");
export const titled = (name) => spaced(name).replace(/^./, (first) => first.toUpperCase());
export const counted = (number) => number.toLocaleString("en");

// An exact tie goes to the even digit, as on the command line.
const tenths = (number) => (number % 1 === 0.25 ? number - 0.01 : number).toFixed(1);

export function percent(rate) {
  if (rate > 0 && rate < 0.0005) return "<0.1%";
  return rate > 0.9995 && rate < 1 ? ">99.9%" : `${tenths(100 * rate)}%`;
}

export function percentRange([low, high]) {
  if (low > 0.999 || high < 0.001) return low > 0.999 ? "over 99.9%" : "under 0.1%";
  return `${tenths(100 * low)}–${tenths(100 * high)}%`;
}

export function margin({ value, interval }, scale = 1, places = 1) {
  const reach = scale * Math.max(...interval.map((edge) => Math.abs(edge - value)));
  return `±${(reach && Math.max(reach, 10 ** -places)).toFixed(places)}`;
}

export const signed = (number, places = 1) => (number < 0 ? "−" : number > 0 ? "+" : "") + Math.abs(number).toFixed(places);
export const stem = (file) => file.replace(/\.[^.]*$/, "");

// Double quotes paste into cmd.exe and a POSIX shell alike, unless the shell would obey something inside them.
export function shellWord(word) {
  if (/^\w[\w.-]*$/.test(word)) return word;
  return /[$`"\\!]/.test(word) ? `'./${word.replaceAll("'", "'\\''")}'` : `"./${word}"`;
}
