// Describes what has the focus in this frame. Gives null if the focus is in another.
(isMainFrame) => {
  if (!(isMainFrame || document.hasFocus())) return null;
  const watch = window[Symbol.for("tapwright")];
  const field = watch?.focused() ?? document.activeElement;
  return {
    type: field?.getAttribute("type") ?? "",
    takesText: !field?.matches("body, canvas") || field.isContentEditable,
    isEmpty: Boolean(field?.matches("input, textarea")) && field.value === "" && !field.validity.badInput,
    hearsKeys: watch?.hearsKeys(field) ?? true,
  };
}
