// Sorts curl's arguments into options and addresses.
import { CurlError } from './words'

/** By its long name, without the dashes. An address is a `url`. */
export type Option = [name: string, value: string]

const pairsOf = (list: string): [string, string][] =>
  list.split(/\s+/).map((pair) => pair.split(':') as [string, string])

const longNames = new Map(
  pairsOf(`A:user-agent b:cookie c:cookie-jar C:continue-at d:data D:dump-header e:referer E:cert f:fail F:form G:get
    g:globoff H:header i:include I:head k:insecure K:config L:location m:max-time N:no-buffer o:output O:remote-name
    r:range s:silent S:show-error T:upload-file u:user U:proxy-user v:verbose w:write-out x:proxy X:request
    y:speed-time Y:speed-limit z:time-cond #:progress-bar`),
)

const takingValue = new Set(
  `aws-sigv4 cacert capath cert cert-type ciphers config connect-timeout connect-to continue-at cookie cookie-jar data
    data-ascii data-binary data-raw data-urlencode dump-header form form-string header interface json key key-type
    limit-rate max-filesize max-redirs max-time netrc-file noproxy oauth2-bearer output output-dir pass proto proxy
    proxy-header proxy-user range referer request resolve retry retry-delay retry-max-time speed-limit speed-time
    time-cond trace trace-ascii unix-socket upload-file url url-query user user-agent write-out`.split(/\s+/),
)

export function readOptions([program = '', ...words]: string[]): Option[] {
  if (!/(^|[/\\])curl(\.exe)?$/i.test(program))
    throw new CurlError('This is not a curl command. It must start with "curl".')
  const options: Option[] = []
  const waiting = words.toReversed()
  const valueFor = (name: string): string => {
    const value = waiting.pop()
    if (value === undefined) throw new CurlError(`The option --${name} has no value.`)
    return value
  }

  for (let word = waiting.pop(); word !== undefined; word = waiting.pop()) {
    if (word.startsWith('--')) {
      const [name = '', ...attached] = word.slice(2).split('=')
      options.push([name, attached.length > 0 || !takingValue.has(name) ? attached.join('=') : valueFor(name)])
    } else if (/^-./.test(word)) {
      // Letters run together, as in -sSL, until one takes the rest for its value, as in -XPOST.
      const name = longNames.get(word[1] as string) ?? (word[1] as string)
      const rest = word.slice(2)
      options.push([name, takingValue.has(name) ? rest || valueFor(name) : ''])
      if (rest && !takingValue.has(name)) waiting.push(`-${rest}`)
    } else {
      options.push(['url', word])
    }
  }
  return options
}
