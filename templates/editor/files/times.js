// When a version was kept, or a file deleted.

/** @param {number} seconds */
export function timeOf(seconds) {
  const when = new Date(seconds * 1000);
  const isToday = when.toDateString() === new Date().toDateString();
  const day = isToday ? "Today" : when.toLocaleDateString(undefined, { dateStyle: "medium" });
  return `${day}, ${when.toLocaleTimeString(undefined, { timeStyle: isToday ? "medium" : "short" })}`;
}
