/** @file The tab's own storage, or the browser's lasting one, either of which it may refuse. */

/**
 * @param {string} name
 * @returns {string | null}
 */
export function stored(name, lasting = false) {
  try {
    return (lasting ? localStorage : sessionStorage).getItem(`optprec-${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value Null to forget it.
 * @returns {boolean} Whether the browser allowed that.
 */
export function store(name, value, lasting = false) {
  try {
    if (value === null) (lasting ? localStorage : sessionStorage).removeItem(`optprec-${name}`);
    else (lasting ? localStorage : sessionStorage).setItem(`optprec-${name}`, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} slot See optprec_ui/hosts/streamlit/session.py.
 * @param {string} name
 * @returns {string} Its name for that slot. The explorer's own names are as they were released.
 */
export const inSlot = (slot, name) => (slot === "explorer" ? name : `${slot}-${name}`);

/** @param {string} prefix Forget all whose names begin with it, in both storages. */
export function forget(prefix) {
  try {
    for (const storage of [localStorage, sessionStorage])
      for (const name of Object.keys(storage))
        if (name.startsWith(`optprec-${prefix}`)) storage.removeItem(name);
  } catch {
    // It has stored nothing.
  }
}
