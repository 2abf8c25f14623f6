/** Set by our server from the socket, whatever the client sent under this name. */
export const CLIENT_ADDRESS_HEADER = 'x-throughline-client'
