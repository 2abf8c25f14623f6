// Shell commands that send a webhook a genuine delivery.
import { type Hmac, hmacPresets, type Verification, type WebhookSettings } from './webhook'

interface Signing {
  /** What has to be worked out first. */
  lines: string[]
  /** Each as one word of the shell. */
  headers: string[]
}

const quoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`
const NOW = 'TIME=$(date +%s)'

export function curlExample(url: string, { verification }: WebhookSettings, secret: string, body: string): string {
  const { lines, headers } = signingOf(verification)
  const options = [quoted('Content-Type: application/json'), ...headers].map((header) => `-H ${header}`)
  const curl = [`curl ${quoted(url)}`, ...options, '--data-raw "$BODY"'].join(' \\\n  ')
  return [`SECRET=${quoted(secret)}`, `BODY=${quoted(body)}`, ...lines, curl].join('\n')
}

function signingOf(verification: Verification): Signing {
  switch (verification.scheme) {
    case 'secret':
      return { lines: [], headers: [`${quoted(`${verification.header}: ${verification.prefix}`)}"$SECRET"`] }
    case 'hmac':
      return plainSigning(verification)
    case 'github':
    case 'shopify':
      return plainSigning(hmacPresets[verification.scheme])
    case 'stripe':
      return { lines: [NOW, sign('$TIME.', 'sha256', 'hex')], headers: ['"Stripe-Signature: t=$TIME,v1=$SIGNATURE"'] }
    case 'slack':
      return {
        lines: [NOW, sign('v0:$TIME:', 'sha256', 'hex')],
        headers: ['"X-Slack-Request-Timestamp: $TIME"', '"X-Slack-Signature: v0=$SIGNATURE"'],
      }
    case 'standard':
      return {
        lines: [
          NOW,
          'ID=$(openssl rand -hex 8)',
          `KEY=$(printf %s "\${SECRET#whsec_}" | openssl base64 -d -A | od -An -v -tx1 | tr -d ' \\n')`,
          sign('$ID.$TIME.', 'sha256', 'base64', '-mac HMAC -macopt "hexkey:$KEY"'),
        ],
        headers: ['"webhook-id: $ID"', '"webhook-timestamp: $TIME"', '"webhook-signature: v1,$SIGNATURE"'],
      }
  }
}

function plainSigning({ header, prefix, algorithm, encoding }: Hmac): Signing {
  return { lines: [sign('', algorithm, encoding)], headers: [`${quoted(`${header}: ${prefix}`)}"$SIGNATURE"`] }
}

function sign(preamble: string, algorithm: string, encoding: Hmac['encoding'], key = '-hmac "$SECRET"'): string {
  const encode = encoding === 'hex' ? "-r | cut -d' ' -f1" : '-binary | openssl base64 -A'
  return `SIGNATURE=$(printf %s "${preamble}$BODY" | openssl dgst -${algorithm} ${key} ${encode})`
}
