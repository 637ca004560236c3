import { type ReactNode, useState } from 'react'
import { Button } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Form } from '@/components/ui/form'
import { Notice } from '@/components/ui/notice'
import { useAction } from '@/components/ui/use-action'

type Props<Input, Value> = {
  title: string
  description: string
  submit: string
  wide?: boolean
  action: Parameters<typeof useAction<Input, Value>>[0]
  inputOf(data: FormData): Input
  onDone?(value: Value, input: Input): void
  children: ReactNode
}

/** A button that opens a form, which closes once its action has gone through. */
export function FormDialog<Input, Value>(props: Props<Input, Value>): ReactNode {
  const { title, description, wide, submit, action, inputOf, onDone, children } = props
  const [open, setOpen] = useState(false)
  const { run, busy, error } = useAction(action, (value, input) => {
    setOpen(false)
    onDone?.(value, input)
  })
  return (
    <Dialog
      {...{ title, description, wide, open }}
      onOpenChange={setOpen}
      trigger={<Button>{title}</Button>}
    >
      <Form onSubmit={(data) => run(inputOf(data))} className="space-y-3">
        {children}
        <Notice tone="failed">{error}</Notice>
        <div className="flex justify-end">
          <Button type="submit" variant="primary" busy={busy}>
            {submit}
          </Button>
        </div>
      </Form>
    </Dialog>
  )
}
