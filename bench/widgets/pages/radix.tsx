import * as R from 'radix-ui';
import { createRoot } from 'react-dom/client';
import { ROLES, TOWNS, root, set } from './shared.js';

const Otp = R.unstable_OneTimePasswordField ?? R.OneTimePasswordField;
const popup = { background: '#fff', border: '1px solid', padding: 8 };
const knob = { width: 24, height: 24 };
const labelled = (name, control) => (
  <div>
    <label htmlFor={name}>{name}</label> {control}
  </div>
);
const select = (name, values, start?) =>
  labelled(
    name,
    <R.Select.Root defaultValue={start} onValueChange={set(name.toLowerCase())}>
      <R.Select.Trigger id={name}>
        <R.Select.Value placeholder="Any" />
      </R.Select.Trigger>
      <R.Select.Portal>
        <R.Select.Content style={popup}>
          <R.Select.Viewport>
            {values.map((value) => (
              <R.Select.Item key={value} value={value}>
                <R.Select.ItemText>{value}</R.Select.ItemText>
              </R.Select.Item>
            ))}
          </R.Select.Viewport>
        </R.Select.Content>
      </R.Select.Portal>
    </R.Select.Root>,
  );

createRoot(root).render(
  <form>
    {select('Role', ROLES, 'Viewer')}
    {select('Depot', TOWNS)}
    {labelled('Terms', <R.Checkbox.Root id="Terms" style={knob} onCheckedChange={set('terms')} />)}
    {labelled(
      'Reminders',
      <R.Switch.Root id="Reminders" style={knob} defaultChecked onCheckedChange={set('reminders')} />,
    )}
    <R.RadioGroup.Root defaultValue="Yearly" onValueChange={set('plan')}>
      {['Monthly', 'Yearly'].map((name) =>
        labelled(name, <R.RadioGroup.Item id={name} value={name} style={knob} />),
      )}
    </R.RadioGroup.Root>
    <R.Slider.Root
      defaultValue={[80]}
      onValueChange={([value]) => set('volume')(value)}
      style={{ position: 'relative', display: 'flex', height: 24, background: '#ddd' }}
    >
      <R.Slider.Thumb aria-label="Volume" style={{ ...knob, display: 'block', background: '#06c' }} />
    </R.Slider.Root>
    <p>Code</p>
    <Otp.Root onValueChange={set('code')}>
      {[1, 2, 3, 4, 5, 6].map((key) => (
        <Otp.Input key={key} style={knob} />
      ))}
    </Otp.Root>
    <R.Tabs.Root defaultValue="Profile" onValueChange={set('tab')}>
      <R.Tabs.List>
        {['Profile', 'Billing'].map((name) => (
          <R.Tabs.Trigger key={name} value={name}>
            {name}
          </R.Tabs.Trigger>
        ))}
      </R.Tabs.List>
    </R.Tabs.Root>
    <R.Accordion.Root type="single" collapsible onValueChange={(value) => set('advanced')(Boolean(value))}>
      <R.Accordion.Item value="a">
        <R.Accordion.Header>
          <R.Accordion.Trigger>Advanced</R.Accordion.Trigger>
        </R.Accordion.Header>
        <R.Accordion.Content>Proxy settings</R.Accordion.Content>
      </R.Accordion.Item>
    </R.Accordion.Root>
    <R.DropdownMenu.Root>
      <R.DropdownMenu.Trigger>File</R.DropdownMenu.Trigger>
      <R.DropdownMenu.Portal>
        <R.DropdownMenu.Content style={popup}>
          {['Export', 'Print'].map((name) => (
            <R.DropdownMenu.Item key={name} onSelect={() => set('menu')(name)}>
              {name}
            </R.DropdownMenu.Item>
          ))}
        </R.DropdownMenu.Content>
      </R.DropdownMenu.Portal>
    </R.DropdownMenu.Root>
    <R.AlertDialog.Root>
      <R.AlertDialog.Trigger>Remove</R.AlertDialog.Trigger>
      <R.AlertDialog.Portal>
        <R.AlertDialog.Overlay style={{ position: 'fixed', inset: 0, background: '#0006' }} />
        <R.AlertDialog.Content style={{ ...popup, position: 'fixed', top: 200, left: 400 }}>
          <R.AlertDialog.Title>Remove the account?</R.AlertDialog.Title>
          <R.AlertDialog.Cancel onClick={() => set('dialog')('no')}>Cancel</R.AlertDialog.Cancel>
          <R.AlertDialog.Action onClick={() => set('dialog')('yes')}>Erase</R.AlertDialog.Action>
        </R.AlertDialog.Content>
      </R.AlertDialog.Portal>
    </R.AlertDialog.Root>
  </form>,
);
