/** @file The tab's own storage, which a browser may refuse. */

/**
 * @param {string} name
 * @returns {string | null}
 */
export function stored(name) {
  try {
    return sessionStorage.getItem(`optprec-${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string | null} value Null to forget it.
 * @returns {boolean} Whether the browser allowed that.
 */
export function store(name, value) {
  try {
    if (value === null) sessionStorage.removeItem(`optprec-${name}`);
    else sessionStorage.setItem(`optprec-${name}`, value);
    return true;
  } catch {
    return false;
  }
}
