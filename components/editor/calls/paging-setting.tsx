import { type ReactNode, useId } from 'react'
import { limits } from '@/lib/limits'
import type { Operation } from '@/lib/nodes/call/operation'
import type { Paging } from '@/lib/nodes/call/paging'
import { placesIn, startingPaging } from '@/lib/nodes/call/paging-guess'
import { isObject } from '@/lib/value'
import { ChoiceSetting, MONO, NumberSetting, type SettingProps, TextSetting, upTo } from '../settings/controls'
import { textOf, useSetting } from '../settings/scope'

const ways: Record<Paging['by'] | 'none', string> = {
  none: 'Read one reply',
  link: 'Follow the Link header',
  url: 'Follow a URL in the reply',
  cursor: 'Send a cursor from the reply',
  page: 'Count page numbers',
}

export function PagingSetting({ operation }: { operation?: Operation }): ReactNode {
  const { value, error, set } = useSetting(['paging'])
  const paging = isObject(value) ? value : undefined
  const by = paging ? textOf(paging.by) : 'none'
  const hasParameter = by === 'cursor' || by === 'page'
  const inQuery = operation?.parameters.filter((parameter) => parameter.in === 'query').map(({ name }) => name)

  return (
    <div data-setting="paging" className="grid grid-cols-1 gap-3">
      <ChoiceSetting
        path={['paging', 'by']}
        label="Pages"
        options={ways}
        shown={by}
        error={error}
        help={paging && 'Later nodes read the items of all pages as "items".'}
        onChoose={(next) => set(next === 'none' ? undefined : startingPaging(next as Paging['by'], operation, paging))}
      />
      {paging && (
        <div className="grid grid-cols-1 gap-3 border-l-2 pl-3">
          <NameSetting
            path={['paging', 'items']}
            label="List in the reply"
            placeholder="The body itself"
            help="Such as data.items."
            names={placesIn(operation?.reply, 'list')}
          />
          {(by === 'url' || by === 'cursor') && (
            <NameSetting
              path={['paging', 'next']}
              label={by === 'url' ? 'Next URL in the reply' : 'Next cursor in the reply'}
              placeholder="meta.next"
              names={placesIn(operation?.reply, 'text')}
            />
          )}
          {hasParameter && (
            <div className="grid grid-cols-2 gap-2">
              <NameSetting path={['paging', 'parameter']} label="Sent back as" placeholder={by} names={inQuery ?? []} />
              <ChoiceSetting
                path={['paging', 'in']}
                label="Sent in"
                options={{ query: 'The query', body: 'The body' }}
                fallback="query"
              />
            </div>
          )}
          {by === 'page' && <NumberSetting path={['paging', 'first']} label="First page" placeholder="1" />}
          <NumberSetting
            path={['paging', 'maxPages']}
            label="Maximum pages"
            placeholder={String(limits.pages.default)}
            help={upTo(limits.pages)}
          />
        </div>
      )}
    </div>
  )
}

function NameSetting({ names, ...setting }: SettingProps & { placeholder: string; names: string[] }): ReactNode {
  const id = useId()
  return (
    <div className="min-w-0">
      <TextSetting {...setting} list={id} spellCheck={false} className={MONO} />
      <datalist id={id}>
        {names.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  )
}
