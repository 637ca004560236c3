export function addItem(cart, item) {
  return [...cart, item]
}

export function removeItem(cart, name) {
  const index = cart.findIndex((item) => item.name === name)
  return cart.toSpliced(index, 1)
}
