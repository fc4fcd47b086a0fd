// One browser may hold several links. A seat's page has the seat in its address, and passes it on.

/** @param {string} path */
export function addressOf(path) {
  const address = new URL(path, location.href);
  const seat = new URLSearchParams(location.search).get("seat");
  if (seat !== null) address.searchParams.set("seat", seat);
  return address.href;
}
