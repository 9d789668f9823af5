// Contrast as WCAG 2 defines it.
const REQUIRED = { AA: { normal: 4.5, large: 3 }, AAA: { normal: 7, large: 4.5 } };

function parse(color) {
  const digits = /^#?([0-9a-f]{3}|[0-9a-f]{6})$/i.exec(color.trim())?.[1];
  if (!digits) return null;
  const full = digits.length === 3 ? digits.replace(/./g, "$&$&") : digits;
  return full.match(/../g).map((pair) => parseInt(pair, 16));
}

function luminance(rgb) {
  const [r, g, b] = rgb.map((byte) => byte / 255).map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

function contrast(a, b) {
  const [x, y] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return Math.max(x / y, y / x);
}

// Mixes in ever more black or white, which keeps the hue.
function nearestPassing(color, background, required) {
  for (let step = 1; step <= 255; step++) {
    for (const end of [0, 255]) {
      const shade = color.map((byte) => Math.round(byte + ((end - byte) * step) / 255));
      if (contrast(shade, background) >= required) return "#" + Buffer.from(shade).toString("hex");
    }
  }
  return null;
}

exports.execute = (task) => {
  const [foreground, background] = [parse(task.foreground), parse(task.background)];
  if (!foreground || !background) {
    return { success: false, error: `${foreground ? task.background : task.foreground} is not a color such as #1a2b3c` };
  }
  const ratio = contrast(foreground, background);
  const required = REQUIRED[task.level][task.large ? "large" : "normal"];
  // Rounding up would show a failing 4.499 as 4.5.
  const result = { ratio: Math.floor(ratio * 100 + 1e-9) / 100, required, passes: ratio >= required };
  return result.passes ? result : { ...result, suggestion: nearestPassing(foreground, background, required) };
};
