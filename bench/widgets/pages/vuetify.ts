import { createApp, watch, reactive } from 'vue/dist/vue.esm-bundler.js';
import { createVuetify } from 'vuetify/dist/vuetify-labs.esm.js';
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg';
import 'vuetify/dist/vuetify-labs.css';
import { COLOURS, ROLES, TOWNS, root, set } from './shared.js';

const form = reactive({
  name: 'Old',
  role: 'Viewer',
  town: null,
  depot: null,
  colours: [],
  terms: false,
  reminders: true,
  plan: 'Yearly',
  volume: 80,
  code: '',
  tab: 'Profile',
});
for (const key of Object.keys(form))
  watch(
    () => form[key],
    (value) => set(key)(JSON.parse(JSON.stringify(value))),
  );

createApp({
  setup: () => ({ form, set, COLOURS, ROLES, TOWNS, iso: (date) => date?.toLocaleDateString('sv') }),
  template: `<v-app><div>
    <v-text-field label="Name" v-model="form.name" />
    <v-select label="Role" :items="ROLES" v-model="form.role" />
    <v-autocomplete label="Town" :items="TOWNS" v-model="form.town" />
    <v-select label="Depot" :items="TOWNS" v-model="form.depot" />
    <v-select label="Colours" multiple chips :items="COLOURS" v-model="form.colours" />
    <v-checkbox label="Terms" v-model="form.terms" />
    <v-switch label="Reminders" v-model="form.reminders" />
    <v-radio-group inline v-model="form.plan"><v-radio label="Monthly" value="Monthly" /><v-radio label="Yearly" value="Yearly" /></v-radio-group>
    <v-slider label="Volume" :step="1" v-model="form.volume" />
    <v-date-input label="Due" @update:model-value="set('due')(iso($event))" />
    <p>Code</p><v-otp-input v-model="form.code" />
    <v-tabs v-model="form.tab"><v-tab value="Profile">Profile</v-tab><v-tab value="Billing">Billing</v-tab></v-tabs>
    <v-expansion-panels @update:model-value="set('advanced')($event === 0)"><v-expansion-panel title="Advanced" text="Proxy settings" /></v-expansion-panels>
    <v-btn>File<v-menu activator="parent"><v-list><v-list-item v-for="name of ['Export', 'Print']" :title="name" @click="set('menu')(name)" /></v-list></v-menu></v-btn>
    <v-btn>Remove<v-dialog activator="parent" width="400" v-slot="{ isActive }"><v-card title="Remove the account?"><v-card-actions>
      <v-btn @click="set('dialog')('no'); isActive.value = false">Cancel</v-btn><v-btn @click="set('dialog')('yes'); isActive.value = false">Erase</v-btn>
    </v-card-actions></v-card></v-dialog></v-btn>
    <v-treeview :items="[{ id: 1, title: 'Documents', children: [{ id: 2, title: 'Taxes' }] }]" item-value="id" @update:opened="set('tree')($event.length > 0)" />
  </div></v-app>`,
})
  .use(createVuetify({ icons: { aliases, sets: { mdi } } }))
  .mount(root);
