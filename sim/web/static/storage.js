// The browser's storage, a key for each thing. It may be blocked or full, and then the page goes on without it.

function area(storage, prefix) {
  const attempt = (work, otherwise) => {
    try {
      return work(window[storage]);
    } catch {
      return otherwise;
    }
  };
  return {
    read: (key) => attempt((store) => JSON.parse(store.getItem(prefix + key)), null),
    // Null removes. Says whether it was kept.
    write: (key, value) =>
      attempt((store) => (value === null ? store.removeItem(prefix + key) : store.setItem(prefix + key, JSON.stringify(value)), true), value === null),
    keys: () => attempt(Object.keys, []).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
    isBlocked: () => attempt((store) => !store, true),
  };
}

const PREFIX = "holotable-2 ";

export const shared = area("localStorage", PREFIX);
export const thisTab = area("sessionStorage", PREFIX);
export const released = { shared: area("localStorage", "holotable-1"), thisTab: area("sessionStorage", "holotable-1") };

// A tab keeps its own; a new tab starts from the latest.
export const tabThenShared = {
  read: (key) => thisTab.read(key) ?? shared.read(key),
  write: (key, value) => [thisTab, shared].map((each) => each.write(key, value) || (each.write(key, null), false)).some(Boolean),
};

// The user's work that is only in this tab's memory, by key.
export const unkept = new Map();

// Work comes before the steps of Undo.
export function writeAgain() {
  for (const [key, value] of [...unkept].reverse()) {
    if (shared.write(key, value) || (shared.write("history", null) && shared.write(key, value))) unkept.delete(key);
  }
}

export function writeWork(key, value) {
  unkept.delete(key);
  unkept.set(key, value);
  writeAgain();
}

addEventListener("beforeunload", (event) => unkept.size && event.preventDefault());

export const onOtherTab = (listen) =>
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listen(key.slice(PREFIX.length)));
