/** A file that cannot be imported at all. The message gives the cause and the place. */
export class DescriptionError extends Error {
  override name = 'DescriptionError'
}
