// Finds the places that have a text and are too far off to swipe to. With a number, it scrolls to that one.
([text, nth]) => {
  const SCREENS_WORTH_A_JUMP = 2;
  const squeezed = (words) => words.toLowerCase().replace(/\s+/g, "");
  const sought = squeezed(text);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [whole, partial] = [[], []];
  while (walker.nextNode()) {
    const said = squeezed(walker.currentNode.data);
    if (said.includes(sought)) (said === sought ? whole : partial).push(walker.currentNode.parentElement);
  }
  const shown = (elements) => elements.filter((element) => element.checkVisibility());
  const places = shown(whole).length ? shown(whole) : shown(partial);
  if (nth !== null) places[nth]?.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  // Of several places the nearest is meant, and swipes come to that one first.
  const isNear = (element) => {
    const { top } = element.getBoundingClientRect();
    return places.length > 1 ? Math.abs(top) < SCREENS_WORTH_A_JUMP * innerHeight : top >= 0 && top < innerHeight;
  };
  return places.some(isNear) ? 0 : places.length;
}
