// The browser's storage, a key for each thing. It may be blocked or full, and then the page goes on without it.

const PREFIX = "holotable-2 ";

function area(storage) {
  const attempt = (work, otherwise) => {
    try {
      return work(window[storage]);
    } catch {
      return otherwise;
    }
  };
  return {
    read: (key) => attempt((store) => JSON.parse(store.getItem(PREFIX + key)), null),
    // Null removes. Says whether it was kept.
    write: (key, value) =>
      attempt((store) => (value === null ? store.removeItem(PREFIX + key) : store.setItem(PREFIX + key, JSON.stringify(value)), true), false),
    keys: () => attempt(Object.keys, []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length)),
    raw: (key) => attempt((store) => store.getItem(key), null),
  };
}

export const shared = area("localStorage");
export const thisTab = area("sessionStorage");

// A tab keeps its own; a new tab starts from the latest.
export const tabThenShared = {
  read: (key) => thisTab.read(key) ?? shared.read(key),
  write: (key, value) => [thisTab, shared].map((each) => each.write(key, value) || (each.write(key, null), false)).some(Boolean),
};

export const onOtherTab = (listen) =>
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listen(key.slice(PREFIX.length)));
