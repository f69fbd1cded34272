import '@ionic/core/css/ionic.bundle.css';
import { COLOURS, ROLES, root, set } from './shared.js';

const options = (names) =>
  names.map((name) => `<ion-select-option value="${name}">${name}</ion-select-option>`).join('');
root.innerHTML = `
  <ion-input id=name label=Name value=Old></ion-input>
  <ion-select id=role label=Role value=Viewer>${options(ROLES)}</ion-select>
  <ion-select id=colours label=Colours multiple placeholder=Any>${options(COLOURS)}</ion-select>
  <ion-checkbox id=terms>Terms</ion-checkbox>
  <ion-toggle id=reminders checked>Reminders</ion-toggle>
  <ion-radio-group id=plan value=Yearly><ion-radio value=Monthly>Monthly</ion-radio><ion-radio value=Yearly>Yearly</ion-radio></ion-radio-group>
  <ion-range id=volume label=Volume value=80></ion-range>
  <div><p>Code</p><ion-input-otp id=code length=6></ion-input-otp></div>
  <ion-segment id=tab value=Profile>${['Profile', 'Billing'].map((name) => `<ion-segment-button value=${name}><ion-label>${name}</ion-label></ion-segment-button>`).join('')}</ion-segment>
  <ion-accordion-group id=advanced><ion-accordion value=a><ion-item slot=header><ion-label>Advanced</ion-label></ion-item><div slot=content>Proxy settings</div></ion-accordion></ion-accordion-group>
  <ion-button id=remove>Remove</ion-button>
  <ion-modal trigger=remove><h2>Remove the account?</h2><ion-button data-answer=no>Cancel</ion-button><ion-button data-answer=yes>Erase</ion-button></ion-modal>`;

for (const type of ['ionChange', 'ionInput'])
  document.addEventListener(type, ({ target, detail }: CustomEvent) => {
    const { id } = target as Element;
    if (id) set(id)(id === 'advanced' ? Boolean(detail.value) : (detail.checked ?? detail.value));
  });
for (const button of document.querySelectorAll<HTMLElement>('[data-answer]'))
  button.onclick = () => (set('dialog')(button.dataset.answer), button.closest('ion-modal').dismiss());
document.head.append(
  Object.assign(document.createElement('script'), {
    type: 'module',
    src: '/node_modules/@ionic/core/dist/ionic/ionic.esm.js',
  }),
);
