import { limits } from '../../limits'
import { ExpressionError, evaluate, parseExpression } from '..'

const NOW = Date.parse('2026-03-06T23:30:00Z')

/** Freezes all the way down, so that a test fails if an expression changes its data. */
function frozen(value) {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(frozen)
  return value
}

export function environmentOf(input = {}, overrides = {}) {
  const roots = frozen({ input })
  return { read: (root) => roots[root], now: NOW, maxSize: limits.valueBytes.default, ...overrides }
}

export function run(source, input?, overrides?) {
  return evaluate(parseExpression(source), environmentOf(input, overrides))
}

export function errorOf(action) {
  try {
    action()
  } catch (error) {
    if (error instanceof ExpressionError) return error
    throw error
  }
  throw new Error('Expected an ExpressionError, and nothing was thrown')
}

export function failure(source, input?, overrides?) {
  return errorOf(() => run(source, input, overrides))
}
