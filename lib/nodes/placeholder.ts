/**
 * The kind of a node that holds the place of something which an import has no counterpart for.
 * It is not in the registry, so it takes any port, never runs, and refuses publishing until it is replaced.
 */
export const PLACEHOLDER = 'placeholder'
