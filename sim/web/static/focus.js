// When a redraw moves or removes the control that has the focus, the keyboard carries on from the same place.

// No text field, which would raise a tablet's keyboard.
const CONTROLS = "button:not([tabindex='-1']), select, [role=slider]";
// No ×, where a second Enter would remove a neighbour.
const isSafe = (control) => control.textContent !== "×" && control.getClientRects().length > 0;

export function keepingFocus(root, redraw) {
  const focused = document.activeElement;
  const homes = [];
  for (let home = focused?.parentElement; root.contains(home); home = home.parentElement) homes.push(home);
  const before = homes.length ? [...root.querySelectorAll(CONTROLS)] : [];
  const at = before.findLastIndex((control) => focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_PRECEDING) + 1;
  redraw();
  if (!homes.length || document.activeElement !== document.body) return;
  const nearest = [...before.slice(at), ...before.slice(0, at).reverse()];
  const heirIn = (home) =>
    [...(home === root ? [] : nearest), ...home.querySelectorAll(CONTROLS)].find((control) => home.contains(control) && isSafe(control));
  (focused.isConnected ? focused : homes.filter((home) => home.isConnected).map(heirIn).find(Boolean))?.focus({ preventScroll: true });
}
