import { formatMoney } from './money.js'

export function total(cart) {
  return cart.reduce((sum, item) => sum + item.cents * item.quantity, 0)
}

export function amountDue(cart) {
  return formatMoney(total(cart))
}
