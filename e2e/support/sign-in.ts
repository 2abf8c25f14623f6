export const PASSWORD = 'correct horse battery'

export function authCall(studio, path, body, headers = {}) {
  return fetch(`${studio.url}/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', origin: studio.url, ...headers },
    body: JSON.stringify(body),
  })
}

/** Undefined if the sign-in is refused. */
export async function cookieOf(studio, { email }, password = PASSWORD) {
  const response = await authCall(studio, 'sign-in/email', { email, password })
  return response.headers.getSetCookie()[0]?.split(';')[0]
}
