"use strict";(()=>{var c={"play.ipynb":`from isolate_widget import IsolateWidget

w = IsolateWidget(computer={2: "easy"})
w`,"learn.ipynb":`from isolate_widget import tutorial

course = tutorial(progress="my-progress.json")
course`};var u="application/vnd.jupyter.widget-view+json";async function m(n,e,s){await Promise.all([e.context?.ready,e.sessionContext?.ready]);let{cells:t}=e.content.model.toJSON(),o=t.findIndex(i=>[i.source].flat().join("")===s),r=e.sessionContext?.session?.kernel;if(o<0||!r)return;let{comms:a={}}=(await r.requestCommInfo({target_name:"jupyter.widget"})).content;t[o]?.outputs?.some(({data:i})=>`${i?.[u]?.model_id}`in a)||n.shell.currentWidget!==e||(e.content.activeCellIndex=o,await n.commands.execute("notebook:run-cell"),await e.context?.save())}function g(n){let e=new WeakSet,s=()=>{let t=n.shell.currentWidget,o=c[t?.context?.path??""];!o||!t?.sessionContext||e.has(t)||(e.add(t),m(n,t,o))};n.restored.then(()=>{n.shell.currentChanged?.connect(s),s()})}var l=window,v={id:"isolate-launcher:plugin",autoStart:!0,activate:g};l._JUPYTERLAB??={};l._JUPYTERLAB["isolate-launcher"]={init(){},get:async()=>()=>({__esModule:!0,default:v})};})();
