# @package _global_
# Friendships among streamers in six languages. The label is whether a channel is for adults.
defaults:
  - override /features: attributes
  - override /encoder: gcn

data:
  _target_: graphbench.data.named.Named
  source: twitch-de
  target: [twitch-engb, twitch-es, twitch-fr, twitch-ptbr, twitch-ru]

published:
  credit: Rozemberczki, Allen and Sarkar, 2021
  networks:
    twitch-de:
      graph: twitch/DE_edges.csv
      labels: twitch/DE_target.csv
      attributes: twitch/DE.json
      options: &twitch {id_column: new_id, label_column: mature, attribute_width: 3170, directed: false}
    twitch-engb:
      graph: twitch/ENGB_edges.csv
      labels: twitch/ENGB_target.csv
      attributes: twitch/ENGB.json
      options: *twitch
    twitch-es:
      graph: twitch/ES_edges.csv
      labels: twitch/ES_target.csv
      attributes: twitch/ES.json
      options: *twitch
    twitch-fr:
      graph: twitch/FR_edges.csv
      labels: twitch/FR_target.csv
      attributes: twitch/FR.json
      options: *twitch
    twitch-ptbr:
      graph: twitch/PTBR_edges.csv
      labels: twitch/PTBR_target.csv
      attributes: twitch/PTBR.json
      options: *twitch
    twitch-ru:
      graph: twitch/RU_edges.csv
      labels: twitch/RU_target.csv
      attributes: twitch/RU.json
      options: *twitch
  files:
    twitch/DE.json:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/features/DE.json
      sha256: 7b39c42570f05cd46017c765df8d8a1bc03f19787c3eb0f9684f50a52476ae3a
    twitch/DE_edges.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/edges/DE_edges.csv
      sha256: 54feaf3e3e70a485fe07f8611e4d2677841b97f77b8358204bcf4a48cc884d86
    twitch/DE_target.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/target/DE_target.csv
      sha256: 2188f58a093bb9db363d3eaf7c3a52c2adc8ff6b23cbcb4f53875f87061c0321
    twitch/ENGB.json:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/features/ENGB.json
      sha256: d55948bd911ab28e0a89c4946562d5a8b363b9a7e4216e1a4986f37c74caa777
    twitch/ENGB_edges.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/edges/ENGB_edges.csv
      sha256: 5ea4d7f7267454e9523577eb2a9b4dcb7a22dd660a548240f01b815d08e0e3cc
    twitch/ENGB_target.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/target/ENGB_target.csv
      sha256: e9d51399878216d2dd662b0a152b602cccde7b5cbb8452cb91d9379f64114443
    twitch/ES.json:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/features/ES.json
      sha256: dec4b672183f9cb04524ee605b763cc14244ed88eb766147a3f954e9abe30d59
    twitch/ES_edges.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/edges/ES_edges.csv
      sha256: 17801d2cc45fc4909a431ce7a190c0565d4af87b0548ca7705cf2bef7da4c884
    twitch/ES_target.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/target/ES_target.csv
      sha256: f843427bae58289100e78c6c211fa4a1ae0d5fbf2c665841df9e390b00dcffb5
    twitch/FR.json:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/features/FR.json
      sha256: 490ff6a0afb0838fea1696980b14b3fcb9e8932d18e1f5172f066e45d97daa46
    twitch/FR_edges.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/edges/FR_edges.csv
      sha256: 9924263f7e8edaa7278dcbc37bd90c8712cb0ea1726d85e054a5588b7959f887
    twitch/FR_target.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/target/FR_target.csv
      sha256: dd0a9e7ba565cbb95ae66003892709742bd08c26387656e3e235fc25205663b4
    twitch/PTBR.json:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/features/PTBR.json
      sha256: 5012dee29ca3ae57cbdb4f46279506e3b87ff79d8c43affcafd7576acb21f960
    twitch/PTBR_edges.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/edges/PTBR_edges.csv
      sha256: b72d93a3c8a82883771a2f3822fce229885fa0d40367fb105c0535fb36c773b9
    twitch/PTBR_target.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/target/PTBR_target.csv
      sha256: ecba7d1287e72ae7c3f42c922be475283288c0c67346245c72109690460444bd
    twitch/RU.json:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/features/RU.json
      sha256: 7767f5d6fdb405cc5cd4267bd3dd0371cbd585ef3f3bec6b5d156880fe42e30a
    twitch/RU_edges.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/edges/RU_edges.csv
      sha256: fd307587a550289f746056ea12a7336171ab2053c9e08c42dba77499126ca5b2
    twitch/RU_target.csv:
      url: https://raw.githubusercontent.com/benedekrozemberczki/MUSAE/5f901232957b6c9985d750aac48cda39a4b24285/input/target/RU_target.csv
      sha256: db7617528355be994352e491e7b25d060fed466d0d81c09cadd90fa10f15c071
