// The studio of `sim --pack`. It fills its own card, and returns a view for each of its feed's parts.

export function studioViews(card) {
  return {
    warnings(warnings) {
      card.hidden = !warnings.length;
      card.textContent = warnings.join("\n");
    },
  };
}
