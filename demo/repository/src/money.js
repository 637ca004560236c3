export function formatMoney(cents) {
  if (!Number.isInteger(cents)) throw new TypeError(`Not whole cents: ${cents}`)
  return `$${(cents / 100).toFixed(2)}`
}
