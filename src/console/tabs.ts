// One exposed module, so one chunk: the tabs share nearly all their code, and the plugin's pods may be gone later.
export { DetailsTab } from './details-tab/DetailsTab';
export { assessOnce } from './tab/assess-once';
export { default } from './tab/UpdateStatusTab';
