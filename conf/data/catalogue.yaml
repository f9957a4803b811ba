# @package _global_
# Small networks of many kinds; a wrong name lists them all.
data:
  _target_: graphbench.data.catalogue.Catalogue
  source: ba-large
  target: [forest-fire, barabasi-albert, europe, ovarian_def, mutag, ptc-mr]

published:
  credit: >-
    Mark Newman's collection. karate, Zachary 1977; dolphins, Lusseau et al. 2003; football, Girvan
    and Newman 2002; adjnoun and netscience, Newman 2006; celegansneural, White et al. 1986
  networks:
    karate:
      reader: newman
      graph: newman/karate.gml
    dolphins:
      reader: newman
      graph: newman/dolphins.gml
    football:
      reader: newman
      graph: newman/football.gml
      labels: value
    adjnoun:
      reader: newman
      graph: newman/adjnoun.gml
      labels: value
    netscience:
      reader: newman
      graph: newman/netscience.gml
    celegansneural:
      reader: newman
      graph: newman/celegansneural.gml
  files:
    newman/adjnoun.gml:
      url: https://raw.githubusercontent.com/DHARPA-Project/kiara_plugin.network_analysis/4e0d174aae0ed2550fee7697f8525858f95fefbf/examples/data/gml/adjnoun.gml
      sha256: 932e14f8155e96732cfea098765f5dcd59a5eafbe5e05e8266e10d4c439f735a
    newman/celegansneural.gml:
      url: https://raw.githubusercontent.com/mcrovella/CS506-Computational-Tools-for-Data-Science/ff8bee41cfe3c45c6b2f21e89b991bb425152f92/data/celegansneural.gml
      sha256: f450f98be01512bb7b0048a0a2af7c76a1e7bed02ee2171ade7a63b998087918
    newman/dolphins.gml:
      url: https://raw.githubusercontent.com/DHARPA-Project/kiara_plugin.network_analysis/4e0d174aae0ed2550fee7697f8525858f95fefbf/examples/data/gml/dolphins.gml
      sha256: 58ce901a69d090fbbc205f49878576ff138fc64036bad0a259cb1c2ddeb36325
    newman/football.gml:
      url: https://raw.githubusercontent.com/DHARPA-Project/kiara_plugin.network_analysis/4e0d174aae0ed2550fee7697f8525858f95fefbf/examples/data/gml/football.gml
      sha256: 48bc58e19bf674cc9064e60fe7128f0b95a908e684fed575178f1388ac34e949
    newman/karate.gml:
      url: https://raw.githubusercontent.com/DHARPA-Project/kiara_plugin.network_analysis/4e0d174aae0ed2550fee7697f8525858f95fefbf/examples/data/gml/karate.gml
      sha256: f05e321c94b00a5cceab44671a65c34632aac7b152479ba619354be149ba8beb
    newman/netscience.gml:
      url: https://raw.githubusercontent.com/happylixue/small-scale-graph-node-influence/41fce3d16c244a6d2b0faf1bf98f46967d34ea87/data/netscience.gml
      sha256: 7c074219d3726a2971a3277b01ab3d95e6d5e3002798ba8b4113a1292abbb030
