export { copyParts, type Fragment, readFragment, writeFragment } from './fragment'
export { paste } from './paste'
