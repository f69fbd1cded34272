import * as A from 'antd';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { COLOURS, ROLES, TOWNS, root, set } from './shared.js';

const options = (names) => names.map((value) => ({ value }));
const item = (label, control, more = {}) => (
  <A.Form.Item label={label} name={label} {...more}>
    {control}
  </A.Form.Item>
);

function Page() {
  const [isOpen, setOpen] = useState(false);
  const answer = (value) => () => (set('dialog')(value), setOpen(false));
  return (
    <>
      <A.Form
        initialValues={{ Name: 'Old', Role: 'Viewer', Reminders: true, Volume: 80, Plan: 'Yearly' }}
        onFinish={() => set('sent')(true)}
      >
        {item('Name', <A.Input onChange={(event) => set('name')(event.target.value)} />)}
        {item('Role', <A.Select options={options(ROLES)} onChange={set('role')} />)}
        {item(
          'Town',
          <A.Select showSearch placeholder="Any" options={options(TOWNS)} onChange={set('town')} />,
        )}
        {item('Depot', <A.Select options={options(TOWNS)} onChange={set('depot')} />)}
        {item('Colours', <A.Select mode="multiple" options={options(COLOURS)} onChange={set('colours')} />)}
        <A.Checkbox onChange={(event) => set('terms')(event.target.checked)}>Terms</A.Checkbox>
        {item('Reminders', <A.Switch onChange={set('reminders')} />)}
        {item(
          'Plan',
          <A.Radio.Group
            optionType="button"
            options={['Monthly', 'Yearly']}
            onChange={(event) => set('plan')(event.target.value)}
          />,
        )}
        {item('Volume', <A.Slider onChange={set('volume')} />)}
        {item('Due', <A.DatePicker onChange={(_, text) => set('due')(text)} />)}
        {item('Code', <A.Input.OTP onChange={set('code')} />)}
        <A.Button htmlType="submit">Send</A.Button>
      </A.Form>
      <div>
        <A.Tabs onChange={set('tab')} items={['Profile', 'Billing'].map((key) => ({ key, label: key }))} />
        <A.Collapse
          onChange={(keys) => set('advanced')(keys.length > 0)}
          items={[{ key: 1, label: 'Advanced', children: 'Proxy settings' }]}
        />
        <A.Dropdown
          trigger={['click']}
          menu={{
            items: ['Export', 'Print'].map((key) => ({ key, label: key })),
            onClick: ({ key }) => set('menu')(key),
          }}
        >
          <A.Button>File</A.Button>
        </A.Dropdown>
        <A.Button onClick={() => setOpen(true)}>Remove</A.Button>
        <A.Modal
          title="Remove the account?"
          open={isOpen}
          okText="Erase"
          onOk={answer('yes')}
          onCancel={answer('no')}
        />
        <A.Tree
          onExpand={(keys) => set('tree')(keys.length > 0)}
          treeData={[{ key: 1, title: 'Documents', children: [{ key: 2, title: 'Taxes' }] }]}
        />
        <A.Upload.Dragger beforeUpload={(file) => (set('file')(file.name), false)}>
          Drop a file here
        </A.Upload.Dragger>
      </div>
    </>
  );
}
createRoot(root).render(<Page />);
