import assert from 'node:assert/strict'
import { test } from 'node:test'
import { addItem, removeItem } from '../src/cart.js'
import { amountDue } from '../src/checkout.js'

const tea = { name: 'tea', cents: 450, quantity: 2 }

test('the amount due covers every item', () => {
  assert.equal(amountDue(addItem([], tea)), '$9.00')
})

test('an item can be removed', () => {
  assert.deepEqual(removeItem([tea], 'tea'), [])
})
