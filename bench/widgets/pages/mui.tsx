import * as M from '@mui/material';
import { DatePicker, LocalizationProvider } from '@mui/x-date-pickers';
import { AdapterDayjs } from '@mui/x-date-pickers/AdapterDayjs';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { COLOURS, ROLES, TOWNS, root, set } from './shared.js';

const items = (names) =>
  names.map((name) => (
    <M.MenuItem key={name} value={name}>
      {name}
    </M.MenuItem>
  ));
const from =
  (key, field = 'value') =>
  (event) =>
    set(key)(event.target[field]);

function Page() {
  const [tab, setTab] = useState('Profile');
  const [menu, setMenu] = useState(null);
  const [isOpen, setOpen] = useState(false);
  const answer = (value) => () => (set('dialog')(value), setOpen(false));
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <M.TextField label="Name" defaultValue="Old" onChange={from('name')} />
      <M.TextField select label="Role" defaultValue="Viewer" onChange={from('role')}>
        {items(ROLES)}
      </M.TextField>
      <M.Autocomplete
        options={TOWNS}
        onChange={(_, town) => set('town')(town)}
        renderInput={(props) => <M.TextField {...props} label="Town" />}
      />
      <M.TextField
        select
        label="Colours"
        defaultValue={[]}
        slotProps={{ select: { multiple: true } }}
        onChange={from('colours')}
      >
        {items(COLOURS)}
      </M.TextField>
      <M.FormControlLabel label="Terms" control={<M.Checkbox onChange={from('terms', 'checked')} />} />
      <M.FormControlLabel
        label="Reminders"
        control={<M.Switch defaultChecked onChange={from('reminders', 'checked')} />}
      />
      <M.RadioGroup row defaultValue="Yearly" onChange={from('plan')}>
        {['Monthly', 'Yearly'].map((name) => (
          <M.FormControlLabel key={name} value={name} label={name} control={<M.Radio />} />
        ))}
      </M.RadioGroup>
      <div>
        <M.Typography id="volume">Volume</M.Typography>
        <M.Slider aria-labelledby="volume" defaultValue={80} onChange={from('volume')} />
      </div>
      <DatePicker label="Due" onChange={(date) => set('due')(date?.format('YYYY-MM-DD'))} />
      <M.Tabs value={tab} onChange={(_, name) => (setTab(name), set('tab')(name))}>
        {['Profile', 'Billing'].map((name) => (
          <M.Tab key={name} value={name} label={name} />
        ))}
      </M.Tabs>
      <M.Accordion onChange={(_, open) => set('advanced')(open)}>
        <M.AccordionSummary>Advanced</M.AccordionSummary>
        <M.AccordionDetails>Proxy settings</M.AccordionDetails>
      </M.Accordion>
      <M.Button
        id="file"
        aria-haspopup="true"
        aria-expanded={menu ? true : undefined}
        onClick={(event) => setMenu(event.currentTarget)}
      >
        File
      </M.Button>
      <M.Menu anchorEl={menu} open={Boolean(menu)} onClose={() => setMenu(null)}>
        {['Export', 'Print'].map((name) => (
          <M.MenuItem key={name} onClick={() => (set('menu')(name), setMenu(null))}>
            {name}
          </M.MenuItem>
        ))}
      </M.Menu>
      <M.Button onClick={() => setOpen(true)}>Remove</M.Button>
      <M.Dialog open={isOpen} onClose={answer('no')}>
        <M.DialogTitle>Remove the account?</M.DialogTitle>
        <M.DialogActions>
          <M.Button onClick={answer('no')}>Cancel</M.Button>
          <M.Button onClick={answer('yes')}>Erase</M.Button>
        </M.DialogActions>
      </M.Dialog>
    </LocalizationProvider>
  );
}
createRoot(root).render(<Page />);
